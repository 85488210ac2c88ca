import pytest

from tieout.errors import ConfigError
from tieout.runtime.settings.general import Settings, read


def test_other_programs_variables_are_not_ours(monkeypatch):
    defaults = read(Settings)
    for name in ("HOME", "CACHE", "DATABASE_URL", "database_url", "POOL_SIZE", "LOG_LEVEL"):
        monkeypatch.setenv(name, "/elsewhere")
    found = read(Settings)
    assert (found.database_url, found.pool_size, found.log_level) == (None, 12, None)
    assert "/elsewhere" not in {str(found.home), str(found.cache), str(defaults.home)}


def test_a_wrong_setting_is_named_without_its_value(monkeypatch):
    monkeypatch.setenv("TIEOUT_POOL_SIZE", "hunter2")
    with pytest.raises(ConfigError, match="TIEOUT_POOL_SIZE") as raised:
        read(Settings)
    assert "hunter2" not in str(raised.value)


def test_an_empty_variable_counts_as_unset(monkeypatch):
    monkeypatch.setenv("TIEOUT_DATABASE_URL", "")
    assert read(Settings).database_url is None
