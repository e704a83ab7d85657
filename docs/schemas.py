"""Write the JSON Schema of each game's packs to docs/schemas."""

from pathlib import Path

from arpdesk import systems
from arpdesk.storage.content.pack_schema import schema_text

for id in systems.installed():
    path = Path(__file__).parent / "schemas" / f"{id}.json"
    path.write_text(schema_text(systems.system(id)), encoding="utf-8")
