import pytest

from tests.deploy.tools import ROOT, program, run

pytestmark = pytest.mark.slow


def test_actionlint_accepts_the_workflows():
    workflows = list((ROOT / ".github" / "workflows").iterdir())

    assert workflows
    assert run(program("actionlint"), "-shellcheck=", "-pyflakes=", *workflows, cwd=ROOT) == ""
