"""Every group of settings, for the manual and for `tieout doctor`."""

from tieout.runtime.processes.site import SiteSettings
from tieout.runtime.settings.advisory import AdvisorySettings
from tieout.runtime.settings.alerts import AlertSettings
from tieout.runtime.settings.general import Environment, Settings
from tieout.runtime.settings.inference import InferenceSettings
from tieout.runtime.settings.kafka import KafkaSettings
from tieout.runtime.settings.search import SearchSettings

GROUPS: dict[str, type[Environment]] = {
    "Store, EDGAR and processes": Settings,
    "Models": InferenceSettings,
    "Search": SearchSettings,
    "Site": SiteSettings,
    "Advisory service": AdvisorySettings,
    "Kafka": KafkaSettings,
    "Alerts": AlertSettings,
}
