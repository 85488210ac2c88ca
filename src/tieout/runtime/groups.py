"""Every group of settings, for the manual and for `tieout doctor`."""

from tieout.runtime.advisory import AdvisorySettings
from tieout.runtime.alerts import AlertSettings
from tieout.runtime.inference import InferenceSettings
from tieout.runtime.kafka import KafkaSettings
from tieout.runtime.search import SearchSettings
from tieout.runtime.settings import Environment, Settings
from tieout.runtime.site import SiteSettings

GROUPS: dict[str, type[Environment]] = {
    "Store, EDGAR and processes": Settings,
    "Models": InferenceSettings,
    "Search": SearchSettings,
    "Site": SiteSettings,
    "Advisory service": AdvisorySettings,
    "Kafka": KafkaSettings,
    "Alerts": AlertSettings,
}
