"""The Kafka bridge. Its modules need confluent-kafka, which is an optional extra."""
