import signal
import subprocess
import sys

TETHER = [sys.executable, "-m", "tieout.runtime.embedded.tether"]


def test_a_program_and_its_children_end_when_their_user_is_killed():
    user = subprocess.Popen(["sleep", "600"], stdout=subprocess.PIPE)
    program = ["sh", "-c", "sleep 600 & echo started; wait"]
    with user, subprocess.Popen(TETHER + program, stdin=user.stdout, stdout=subprocess.PIPE) as tie:
        assert tie.stdout.readline() == b"started\n"

        user.send_signal(signal.SIGKILL)

        # The pipe ends only when the last process that holds it has.
        assert tie.communicate(timeout=30)[0] == b""


def test_the_tether_ends_with_its_program():
    with subprocess.Popen([*TETHER, "sh", "-c", "exit 3"], stdin=subprocess.PIPE) as tie:
        assert tie.wait(timeout=30) == 3
