import pytest

from tests.deploy.tools import ROOT, RefusedError, compose_services
from tieout.jobs.policy import Timing

pytestmark = pytest.mark.slow

REQUIRED = {"TIEOUT_EDGAR_IDENTITY": "Test Suite tests@example.com", "POSTGRES_PASSWORD": "p"}
EVERYTHING = REQUIRED | {"COMPOSE_PROFILES": "ollama,redpanda"}


@pytest.mark.parametrize("missing", REQUIRED)
def test_a_missing_setting_is_named(missing):
    with pytest.raises(RefusedError, match=f"{missing}.* set it in .env"):
        compose_services(REQUIRED | {missing: ""})


def test_ollama_and_redpanda_start_only_as_profiles():
    added = compose_services(EVERYTHING).keys() - compose_services(REQUIRED).keys()

    assert added == {"ollama", "redpanda"}


def test_whatever_stays_up_is_restarted_checked_and_closed_to_other_machines():
    services = compose_services(EVERYTHING)

    assert services.pop("migrate")["build"]["context"] == str(ROOT)
    for service in services.values():
        assert service["restart"] == "unless-stopped"
        assert service["healthcheck"]["test"]
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", ()))


def test_workers_get_time_to_hand_their_jobs_back():
    services = compose_services(REQUIRED)

    for name in ("worker-cpu", "worker-inference"):
        assert int(services[name]["stop_grace_period"].removesuffix("s")) > Timing().grace + 5


def test_each_host_and_key_goes_only_to_its_worker():
    given = {"OPENAI_API_HOST": "one", "OPENAI_API_KEY": "secret", "OPENAI_API_HOST_2": "two"}
    services = compose_services(REQUIRED | given, "compose.second-host.yaml")

    def holders(variable):
        values = {name: each["environment"].get(variable) for name, each in services.items()}
        return {name: value for name, value in values.items() if value}

    assert holders("OPENAI_API_HOST") == {"worker-inference": "one", "worker-inference-2": "two"}
    assert holders("OPENAI_API_KEY") == {"worker-inference": "secret"}


@pytest.mark.parametrize(
    ("dotenv", "shell", "overflow"),
    [
        ({}, {}, ""),
        ({"ANTHROPIC_API_KEY": "for-tieout"}, {}, "anthropic"),
        ({"ANTHROPIC_API_KEY": "for-tieout", "TIEOUT_OVERFLOW": "off"}, {}, "off"),
        ({}, {"ANTHROPIC_API_KEY": "for-another-tool"}, "off"),
        ({"TIEOUT_OVERFLOW": "anthropic"}, {"ANTHROPIC_API_KEY": "for-both"}, "anthropic"),
    ],
)
def test_overflow_is_on_with_a_key_that_is_meant_for_it(dotenv, shell, overflow):
    services = compose_services(REQUIRED | dotenv, shell=shell)

    assert services["worker-inference"]["environment"]["TIEOUT_OVERFLOW"] == overflow
