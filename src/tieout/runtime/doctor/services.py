"""Checks of EDGAR, the advisory switches, the broker and the alert channels."""

from collections.abc import Iterator
from contextlib import closing

from tieout.advisory import policy
from tieout.alerts import store as alert_store
from tieout.db import Database
from tieout.edgar.client import check_identity
from tieout.runtime.doctor.findings import Diagnosis
from tieout.runtime.settings.advisory import base_policy, provider_problem
from tieout.runtime.settings.alerts import senders
from tieout.runtime.settings.edgar import edgar_of, identity_of
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.settings.kafka import KafkaSettings, broker_problem


def edgar(settings: Settings, db: Database | None) -> Iterator[Diagnosis]:
    identity = check_identity(identity_of(settings))
    if db is None:  # every request takes its turn from the store
        yield Diagnosis.ok("EDGAR", f"The identity is {identity}. It was not tried.")
        return
    with closing(edgar_of(settings, db)) as client:
        client.tickers()
    yield Diagnosis.ok("EDGAR", f"It accepts the identity {identity}.")


def advisory(settings: Settings, db: Database | None) -> Iterator[Diagnosis]:
    in_force = db.run(policy.in_force, base_policy()) if db else base_policy()
    if parked := in_force.why_parked:
        is_half_on = in_force.enabled or in_force.worker_enabled
        yield (Diagnosis.warning if is_half_on else Diagnosis.ok)("Advisory", parked)
    elif db and (problem := provider_problem(settings, db, in_force)):
        yield Diagnosis.fault("Advisory", problem)
    else:
        mode, provider = in_force.trigger_mode, in_force.provider
        yield Diagnosis.ok("Advisory", f"On, in {mode} mode, with the {provider} provider.")


def broker() -> Iterator[Diagnosis]:
    brokers = read(KafkaSettings).brokers
    if brokers is None:
        yield Diagnosis.ok("Broker", "None is set, so signals come in by HTTP alone.")
    elif problem := broker_problem():
        yield Diagnosis.fault("Broker", problem)
    else:
        yield Diagnosis.ok("Broker", f"{brokers} answers.")


def alerts(db: Database | None) -> Iterator[Diagnosis]:
    channels = " and ".join(senders()) or "the status page alone"
    yield Diagnosis.ok("Alerts", f"They go to {channels}.")
    for alert in db.run(alert_store.open_alerts) if db else ():
        yield Diagnosis.warning("Alerts", f"{alert.title}. {alert.detail}")
