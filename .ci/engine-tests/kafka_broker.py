"""One real broker on loopback, with an open port for the tests and one that asks for TLS and a login."""

import os
import subprocess
import uuid

from confluent_kafka import Consumer, ConsumerGroupTopicPartitions, KafkaException, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic, OffsetSpec

from ports import free_port, listens
from serving import certificate
from waiting import eventually

JAVA = ["java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", os.environ["KAFKA_JARS"] + "/*"]
JAVA += ["-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"]
PLAIN_PASSWORD = "test-only-plain"
QUIET = {"log_level": 0}


class Broker:
    def __init__(self, folder):
        self.port, secure, controller = free_port(), free_port(), free_port()
        self.address, self.secure_address = f"127.0.0.1:{self.port}", f"127.0.0.1:{secure}"
        self.certificate, key = certificate(folder)
        (folder / "identity.pem").write_text(key.read_text() + self.certificate.read_text())
        self.settings = folder / "server.properties"
        # It would create any topic that a client lets it, as brokers do by default.
        self.settings.write_text(f"""
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@127.0.0.1:{controller}
            controller.listener.names=CONTROLLER
            listeners=PLAINTEXT://{self.address},SASL_SSL://{self.secure_address},CONTROLLER://127.0.0.1:{controller}
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
            log.dirs={folder}/data
            auto.create.topics.enable=true
            offsets.topic.num.partitions=1
            offsets.topic.replication.factor=1
            transaction.state.log.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            group.initial.rebalance.delay.ms=0
            log.cleaner.dedupe.buffer.size=2097152
            message.max.bytes=20000000
            ssl.keystore.type=PEM
            ssl.keystore.location={folder}/identity.pem
            sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512
            listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \
                required user_cadastre="{PLAIN_PASSWORD}";
            listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=\
                org.apache.kafka.common.security.scram.ScramLoginModule required;
            authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
            super.users=User:ANONYMOUS
            """)
        cluster = "Y2FkYXN0cmUtdGVzdHMtMQ"
        subprocess.run([*JAVA, "kafka.tools.StorageTool", "format", "-t", cluster, "-c", self.settings], check=True)
        self.client = {"bootstrap.servers": self.address, "reconnect.backoff.max.ms": 500, **QUIET}
        self.start()

    def start(self):
        self.process = subprocess.Popen([*JAVA, "kafka.Kafka", self.settings])
        eventually(lambda: self.process.poll() is not None or listens(self.port))
        assert self.process.poll() is None, "The broker did not start."
        self.admin = AdminClient(self.client)
        eventually(lambda: self.admin.list_topics(timeout=120).brokers)
        eventually(self._has_coordinator)

    def _has_coordinator(self):
        # By a consumer, since the admin client crashes the process when there is none yet.
        consumer = Consumer({**self.client, "group.id": "any"})
        try:
            return consumer.committed([TopicPartition("any", 0)], 10)
        except KafkaException:
            return False
        finally:
            consumer.close()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def topics(self):
        return self.admin.list_topics(timeout=60).topics

    def create(self, topic=None, partitions=1, **config):
        topic = topic or f"events-{uuid.uuid4()}"
        self.admin.create_topics([NewTopic(topic, partitions, config=config)])[topic].result()
        eventually(lambda: self._has_leaders(topic))
        return topic

    def _has_leaders(self, topic):
        try:
            return topic in self.topics() and self.ends(topic)
        except KafkaException:
            return False

    def producer(self, **config):
        return Producer({**self.client, "message.max.bytes": 200_000_000, "enable.idempotence": True, **config})

    def send(self, topic, values, **config):
        """Returns once the broker has them all."""
        producer, failures = self.producer(**config), []
        for value in values:
            producer.produce(topic, value, key=uuid.uuid4().hex, on_delivery=lambda error, _: failures.append(error))
        assert producer.flush(180) == 0 and not any(failures)

    def _partitions(self, topic):
        return [TopicPartition(topic, number) for number in sorted(self.topics()[topic].partitions)]

    def ends(self, topic):
        answers = self.admin.list_offsets({partition: OffsetSpec.latest() for partition in self._partitions(topic)})
        return {partition.partition: answer.result().offset for partition, answer in answers.items()}

    def committed(self, topic):
        """Of the group that is named after the topic."""
        request = ConsumerGroupTopicPartitions(topic, self._partitions(topic))
        answer = self.admin.list_consumer_group_offsets([request])[topic].result()
        return {partition.partition: max(partition.offset, 0) for partition in answer.topic_partitions}

    def drained(self, topic):
        eventually(lambda: self.committed(topic) == self.ends(topic))

    def read(self, topic):
        consumer = Consumer({**self.client, "group.id": "reader"})
        consumer.assign([TopicPartition(topic, 0, 0)])
        messages = consumer.consume(self.ends(topic)[0], 60)
        consumer.close()
        return messages
