"""The settings of the Kafka bridge, turned into its clients."""

from importlib.util import find_spec
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr

from tieout.advisory.messages import AnyCase
from tieout.errors import ConfigError
from tieout.runtime.settings.general import Environment, UserPath, read

_Capitals = BeforeValidator(str.upper)


class KafkaSettings(Environment):
    brokers: str | None = Field(None, alias="TIEOUT_KAFKA_BROKERS")
    """Kafka or Redpanda brokers, as `host:port,host:port`. Turns the bridge on."""
    group: str = Field("tieout-orchestrator", alias="TIEOUT_KAFKA_GROUP")
    """The consumer group. Each store needs one of its own."""
    group_protocol: Annotated[Literal["classic", "consumer"], AnyCase] = Field(
        "classic", alias="TIEOUT_KAFKA_GROUP_PROTOCOL"
    )
    """`classic`, or `consumer`, which rebalances faster and needs Kafka 4."""
    security_protocol: Annotated[
        Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"], _Capitals
    ] = Field("PLAINTEXT", alias="TIEOUT_KAFKA_SECURITY_PROTOCOL")
    """`PLAINTEXT`, `SSL`, `SASL_PLAINTEXT` or `SASL_SSL`."""
    sasl_mechanism: Annotated[Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"], _Capitals] = (
        Field("PLAIN", alias="TIEOUT_KAFKA_SASL_MECHANISM")
    )
    """`PLAIN`, `SCRAM-SHA-256` or `SCRAM-SHA-512`."""
    sasl_username: str | None = Field(None, alias="TIEOUT_KAFKA_SASL_USERNAME")
    """The SASL user."""
    sasl_password: SecretStr | None = Field(None, alias="TIEOUT_KAFKA_SASL_PASSWORD")
    """That user's password."""
    ca_file: UserPath | None = Field(None, alias="TIEOUT_KAFKA_CA_FILE")
    """The PEM certificates that the brokers are checked against, in place of the system's."""
    certificate_file: UserPath | None = Field(None, alias="TIEOUT_KAFKA_CERT_FILE")
    """A PEM client certificate, for mutual TLS."""
    key_file: UserPath | None = Field(None, alias="TIEOUT_KAFKA_KEY_FILE")
    """The PEM private key of that certificate."""


def client_config(kafka: KafkaSettings) -> dict[str, str]:
    """How any client reaches the brokers, in librdkafka's names."""
    if not find_spec("confluent_kafka"):
        raise ConfigError(
            "TIEOUT_KAFKA_BROKERS is set, but the Kafka client is not installed. "
            "Install Tieout with its extra: pip install 'tieout[kafka]'."
        )
    return {
        "bootstrap.servers": kafka.brokers or "",
        "client.id": "tieout",
        "security.protocol": kafka.security_protocol,
        **_tls(kafka),
        **_sasl(kafka),
    }


def broker_problem(patience: float = 5) -> str | None:
    """What keeps the bridge from its brokers, with the fix. None too when there is no bridge."""
    try:
        kafka = read(KafkaSettings)
        if kafka.brokers is None:
            return None
        config = client_config(kafka)
        from tieout.advisory.kafka.clients import reach

        reach(config, patience)
    except ConfigError as error:
        return str(error)
    return None


def _tls(kafka: KafkaSettings) -> dict[str, str]:
    named = {
        "ssl.ca.location": kafka.ca_file,
        "ssl.certificate.location": kafka.certificate_file,
        "ssl.key.location": kafka.key_file,
    }
    files = {option: file for option, file in named.items() if file}
    if files and not kafka.security_protocol.endswith("SSL"):
        raise _unused("TLS files", kafka, "SSL or SASL_SSL")
    for file in files.values():
        if not file.is_file():
            raise ConfigError(f"Kafka's TLS settings name {file}, and there is no such file.")
    return {option: str(file) for option, file in files.items()}


def _sasl(kafka: KafkaSettings) -> dict[str, str]:
    if not kafka.security_protocol.startswith("SASL"):
        if kafka.sasl_username or kafka.sasl_password:
            raise _unused("SASL credentials", kafka, "SASL_SSL or SASL_PLAINTEXT")
        return {}
    if not (kafka.sasl_username and kafka.sasl_password):
        raise ConfigError(
            f"{kafka.security_protocol} needs TIEOUT_KAFKA_SASL_USERNAME and "
            "TIEOUT_KAFKA_SASL_PASSWORD."
        )
    return {
        "sasl.mechanism": kafka.sasl_mechanism,
        "sasl.username": kafka.sasl_username.strip(),
        # One read from a file or a Kubernetes secret often ends in a newline.
        "sasl.password": kafka.sasl_password.get_secret_value().rstrip("\r\n"),
    }


def _unused(what: str, kafka: KafkaSettings, protocols: str) -> ConfigError:
    return ConfigError(
        f"Kafka's {what} are set, but {kafka.security_protocol} would not use them. "
        f"Set TIEOUT_KAFKA_SECURITY_PROTOCOL to {protocols}."
    )
