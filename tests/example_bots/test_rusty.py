"""These need no Rust: they hold its hand-declared messages and constants to the protocol."""

import re

from arena.data import shipped
from arena_sdk import Card
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import METHOD, PROTOCOL_VERSION

SOURCE = shipped("example_bots") / "rusty" / "src"


def test_its_fields_are_the_protocols():
    structs = re.findall(r"pub struct (\w+) \{(.*?)\n\}", (SOURCE / "messages.rs").read_text(), re.DOTALL)
    assert len(structs) == 5
    for message, body in structs:
        fields = re.findall(r'prost\((\w+).*tag = "(\d+)"\)\]\s+pub (?:r#)?(\w+)', body)
        assert len(fields) == body.count("pub ")
        for kind, tag, name in fields:
            field = getattr(pb, message).DESCRIPTOR.fields_by_name[name]
            assert (field.number, field.type) == (int(tag), getattr(field, f"TYPE_{kind.upper()}"))


def test_its_constants_are_the_protocols():
    constants = dict(re.findall(r"const (\w+): u8 = (\d+);", (SOURCE / "strategy.rs").read_text()))
    assert int(constants.pop("WILD")) == Card.parse("W").code
    assert constants == {name: str(pb.Verb.Value(f"VERB_{name}")) for name in constants} != {}
    main = (SOURCE / "main.rs").read_text()
    assert f'"{METHOD}"' in main
    assert f"protocol_version: {PROTOCOL_VERSION}" in main
