"""Each way of installing runs the demo, away from the checkout."""

import json
import os
import pwd
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.deploy.tools import ROOT, run

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

UV = os.environ.get("UV") or shutil.which("uv")


@pytest.fixture(scope="module")
def pip_install(tmp_path_factory):
    """Installs with pip, at the locked versions, so that no new release elsewhere fails this."""
    folder = tmp_path_factory.mktemp("pip")
    run(sys.executable, "-m", "venv", folder)
    locked = folder / "constraints.txt"
    locked.write_text(run(UV, "export", "--frozen", "--no-hashes", "--no-emit-project", cwd=ROOT))

    def install(requirement, venv, python=sys.executable):
        run(python, "-m", "venv", "--without-pip", venv)
        pip = folder / "bin" / "pip", "--python", venv
        run(*pip, "install", "--no-compile", "--constraint", locked, requirement, umask=0o022)
        return venv / "bin" / "tieout"

    return install


def assert_the_demo_runs(tieout, folder, variables, **options):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "VIRTUAL_ENV", "XDG_"))
    }
    command = tieout, "demo", "--no-serve", "--json"
    report = json.loads(run(*command, cwd=folder, env=inherited | variables, **options))

    assert {piece["level"] for piece in report["pieces"]} == {1, 2, 3, 4}
    assert all(claim["citations"] for piece in report["pieces"] for claim in piece["claims"])


def test_the_wheel_has_every_file_of_the_package_and_runs_for_an_ordinary_user(pip_install, home):
    """That user has no settings and an empty cache, so this is a whole first run."""
    run(UV, "build", "--out-dir", home / "dist", cwd=ROOT)
    (wheel,) = (home / "dist").glob("*.whl")
    account = home / "account"
    account.mkdir(mode=0o700)
    python, as_user = sys.executable, {}
    if os.geteuid() == 0:
        user = pwd.getpwnam("daemon")
        os.chown(account, user.pw_uid, user.pw_gid)
        # Root's own Python may be in a folder that nobody else can enter.
        python = shutil.which("python3", path=f"/usr/local/bin:{os.defpath}")
        as_user = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    tieout = pip_install(wheel, home / "venv", python)

    (installed,) = (home / "venv").glob("lib/*/site-packages/tieout")
    assert files_of(installed) == files_of(ROOT / "src" / "tieout")
    assert_the_demo_runs(tieout, account, {"HOME": str(account), "TIEOUT_CACHE": ""}, **as_user)
    assert list(account.rglob("tieout/demo/postgres/data/PG_VERSION"))


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_the_last_commit_installs_with_pip(pip_install, home):
    tieout = pip_install(f"git+{ROOT.as_uri()}", home / "venv")

    assert_the_demo_runs(tieout, home, {"TIEOUT_HOME": str(home)})


def test_the_images_build_steps_install_it(home):
    """With no container engine: its COPY and `uv` lines are carried out in a folder."""
    source, venv = home / "source", home / "venv"
    source.mkdir()
    admitted = (ROOT / ".dockerignore").read_text().split()
    variables = {"UV_PROJECT_ENVIRONMENT": str(venv), "UV_PYTHON": sys.executable}
    for line in (ROOT / "Dockerfile").read_text().splitlines():
        if line.startswith("COPY") and "--from" not in line:
            *names, target = shlex.split(line)[1:]
            assert all(f"!{name}" in admitted for name in names)
            run("cp", "-R", *names, source / target, cwd=ROOT)
        elif line.startswith("RUN uv "):
            run(UV, *shlex.split(line)[2:], cwd=source, env=os.environ | variables)
    shutil.rmtree(source)

    assert_the_demo_runs(venv / "bin" / "tieout", home, {"TIEOUT_HOME": str(home)})


def files_of(package: Path):
    files = (file for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(package) for file in files}
