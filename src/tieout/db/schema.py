"""The catalogue that each feature's `tables` module adds to. A test holds migrations to it."""

from sqlalchemy import DateTime, MetaData

metadata = MetaData()
Timestamp = DateTime(timezone=True)
