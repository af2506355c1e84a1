"""A Rollcall node in Python that can only scan. It offers the tables of the node suite.

Needs the package grpcio-tools. See docs/node-protocol.md.
"""

import itertools
import os
import pathlib
import queue
import struct
import sys
import threading
import time
import uuid

import grpc

CHECKOUT = pathlib.Path(__file__).resolve().parents[5]
sys.path.append(str(CHECKOUT / "adapter/protocol/src/main/protobuf"))
data = grpc.protos("rollcall/v1/data.proto")
fragments = grpc.protos("rollcall/v1/fragment.proto")
wire, services = grpc.protos_and_services("rollcall/v1/node.proto")


def column(name, kind, **size):
    return data.ColumnSpec(name=name, type=data.TypeSpec(kind=kind, **size))


N = column("n", data.BIGINT)
SAMPLE = [
    column("b", data.BOOLEAN),
    N,
    column("x", data.DOUBLE),
    column("d", data.DECIMAL, precision=38, scale=9),
    column("s", data.VARCHAR),
    column("t", data.TIMESTAMP),
]
# Decimals are unscaled, and timestamps are milliseconds.
SAMPLES = [
    (1, 2**63 - 1, 1.5, 12345678901234567890_500000000, "é😀", 1),
    (0, -(2**63), float("nan"), -1, "", -1),
    (None,) * 6,
]
TABLES = {
    "app.samples": (SAMPLE, lambda: SAMPLES),
    "app.numbers": ([N], lambda: zip(range(10_000))),
    "app.endless": ([N], lambda: zip(itertools.count())),
}


def packed(numbers):
    return data.PackedIntegers(width=8, offsets=struct.pack(f"<{len(numbers)}q", *numbers))


def encode(kind, values):
    nulls = sum(1 << row for row, value in enumerate(values) if value is None)
    out = data.EncodedColumn(nulls=nulls.to_bytes((len(values) + 7) // 8, "little") if nulls else b"")
    if kind == data.VARCHAR:
        out.dictionary.extend((value or "").encode() for value in values)
        out.integers.CopyFrom(packed(range(len(values))))
        return out
    numbers = [0 if value is None else value for value in values]
    if kind == data.DOUBLE:
        out.doubles = struct.pack(f"<{len(numbers)}d", *numbers)
    elif kind == data.DECIMAL:
        out.integers.CopyFrom(packed([(number + 2**63) % 2**64 - 2**63 for number in numbers]))
        out.carries.CopyFrom(packed([(number + 2**63) >> 64 for number in numbers]))
    else:
        out.integers.CopyFrom(packed(numbers))
    return out


def batches(fragment):
    """Checks the fragment at once, and reads its rows as they are asked for."""
    if fragment.operators:
        raise ValueError("this node can only scan")
    columns, source = TABLES[fragment.scan.table_id]
    offered = [(each.name, each.type) for each in columns]
    positions = [offered.index((each.name, each.type)) for each in fragment.scan.columns]
    rows = iter(source())
    return (
        data.EncodedBatch(
            rows=len(chunk),
            columns=[encode(columns[at].type.kind, [row[at] for row in chunk]) for at in positions],
        )
        for chunk in iter(lambda: list(itertools.islice(rows, 4096)), [])
    )


def results(task, encoded):
    rows = 0
    for batch in encoded:
        rows += batch.rows
        yield wire.TaskResult(task=task, batch=batch)
    yield wire.TaskResult(task=task, done=wire.TaskDone(rows=rows))


class Node:
    def __init__(self, server, node_id):
        self.cluster = services.ClusterStub(grpc.insecure_channel(server))
        self.outbox = queue.Queue()
        self.leaving = False
        self.hello = wire.NodeHello(
            protocol_version=1,
            id=node_id,
            service="python",
            incarnation=str(uuid.uuid4()),
            process=str(uuid.uuid4()),
        )
        for table_id, (columns, _) in TABLES.items():
            schema, name = table_id.split(".")
            self.hello.offer.tables.add(schema=schema, name=name, columns=columns)

    def run(self):
        while not self.leaving:
            self.outbox = queue.Queue()
            self.send(hello=self.hello)
            deliveries = {}
            try:
                for message in self.cluster.Join(iter(self.outbox.get, None)):
                    self.handle(message, deliveries)
            except grpc.RpcError:
                time.sleep(0.5)
            self.outbox.put(None)
            for delivery in list(deliveries.values()):
                delivery.cancel()

    def handle(self, message, deliveries):
        kind = message.WhichOneof("kind")
        if kind == "welcome":
            self.hello.id = message.welcome.id
        elif kind == "ping":
            self.send(pong=wire.NodePong(sequence=message.ping.sequence))
        elif kind == "start":
            self.start(message.start, deliveries)
        elif kind == "cancel" and (delivery := deliveries.get(message.cancel.task)):
            delivery.cancel()

    def start(self, start, deliveries):
        try:
            encoded = batches(fragments.Fragment.FromString(start.fragment))
        except Exception as why:
            failure = data.Failure(sql_state="58000", message=f"It cannot run the fragment: {why!r}.")
            self.send(failure=wire.TaskFailure(task=start.task, failure=failure))
            return
        deliveries[start.task] = self.cluster.Deliver(results(start.task, encoded))
        deliveries[start.task].add_done_callback(lambda _: deliveries.pop(start.task, None))

    def send(self, **kind):
        self.outbox.put(wire.NodeMessage(**kind))

    def leave(self):
        self.leaving = True
        self.send(goodbye=wire.NodeGoodbye())


if __name__ == "__main__":
    node = Node(os.environ["ROLLCALL_SERVER"], os.environ["ROLLCALL_ID"])
    link = threading.Thread(target=node.run, daemon=True)
    link.start()
    sys.stdin.readline()
    node.leave()
    link.join(timeout=5)
