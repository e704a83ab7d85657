"""The JSON Schema of a game's packs. `python docs/schemas.py` writes them to docs/schemas."""

import json
from typing import Any

from arpdesk.core.authoring import shapes, validation
from arpdesk.core.authoring.guide import IdChoices
from arpdesk.core.content import Pack
from arpdesk.core.system import System

Schema = dict[str, Any]


def schema_text(game: System[Any]) -> str:
    header, named = Pack.model_json_schema(), dict[str, Schema]()
    kinds = {
        kind: {
            "type": "object",
            "propertyNames": {"minLength": 1, "maxLength": 100},
            "additionalProperties": _schema(validation.shape_of(game, kind), named),
        }
        for kind in game.entry_kinds
    }
    schema = header | {
        "title": f"An arpdesk pack for {game.name}",
        "properties": header["properties"] | {"system": {"const": game.id}} | kinds,
        "definitions": named,
    }
    dialect = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return json.dumps(dialect | schema, ensure_ascii=False, indent=1) + "\n"


def _schema(shape: shapes.Shape, named: dict[str, Schema]) -> Schema:
    """Return the schema of one shape, and add the records that it uses to `named`."""
    match shape:
        case shapes.Text(minimum, maximum):
            return {"type": "string", "minLength": minimum, "maxLength": maximum}
        case shapes.Number(minimum, maximum, whole):
            kind = "integer" if whole else "number"
            return {"type": kind, "minimum": minimum, "maximum": maximum}
        case shapes.Flag():
            return {"type": "boolean"}
        case shapes.OneOf(words):
            return {"enum": list(words)}
        case IdChoices(kind="", other_kinds=()):
            return {"enum": list(shape.built_in)}
        case IdChoices():
            examples = {"examples": list(shape.built_in)} if shape.built_in else {}
            return {"type": "string", "$comment": f"The id of any {shape.noun}.", **examples}
        case shapes.OptionalOf():  # TOML has no null: the field is left out
            return _schema(shape.shape, named)
        case shapes.ListOf():
            items = _schema(shape.item, named)
            return {"type": "array", "items": items, "maxItems": validation.MAX_ITEMS}
        case shapes.Table():
            numbered = isinstance(shape.key, shapes.Number)
            return {
                "type": "object",
                "propertyNames": {"pattern": "^[0-9]+$"} if numbered else _schema(shape.key, named),
                "additionalProperties": _schema(shape.value, named),
            }
        case shapes.Variant():
            records = {record.name: record for record in shape.cases.values()}
            return {"oneOf": [_schema(record, named) for record in records.values()]}
        case shapes.Record():
            named[shape.name] = _record(shape, named)
            return {"$ref": f"#/definitions/{shape.name}"}


def _record(record: shapes.Record, named: dict[str, Schema]) -> Schema:
    def field(part: shapes.Part) -> Schema:
        about = {"title": part.hint.label, "description": part.hint.tip, "default": part.default}
        told = {key: value for key, value in about.items() if value not in (None, "", (), {})}
        return told | _schema(part.shape, named)

    parts = record.parts.items()
    return {
        "type": "object",
        "properties": {name: field(part) for name, part in parts},
        # An entry's origin is its pack's, unless it names its own.
        "required": [name for name, part in parts if part.required and name != "origin"],
        "additionalProperties": False,
    }
