"""The files that pages load: the frame's, and each game's under its folder's name."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

GamePages = Mapping[str, Sequence[Path]]  # each game's folders, by its name

_FRAME = Path(__file__).parent / "frame"


def files(games: GamePages) -> dict[str, bytes]:
    """By their addresses. A style called NAME.board.css or NAME.phone.css is for that page alone."""
    folders = list(dict.fromkeys(folder for each in games.values() for folder in each))
    found = {f"/pages/{file.name}": file.read_bytes() for file in _FRAME.iterdir()}
    found |= {
        f"/pages/{each.parent.name}/{file.name}": file.read_bytes() for each in folders for file in each.glob("*.js")
    }
    styles = [file for each in folders for file in sorted(each.glob("*.css"))]
    for page in ("board", "phone"):
        chosen = [file for kind in ("", f".{page}") for file in styles if Path(file.stem).suffix == kind]
        found[f"/pages/games.{page}.css"] = b"".join(file.read_bytes() for file in chosen)
    scripts = {name: f"./{each[-1].parent.name}/index.js" for name, each in games.items()}
    imports = "".join(f"import * as game{n} from {json.dumps(script)};\n" for n, script in enumerate(scripts.values()))
    names = ", ".join(f"{json.dumps(name)}: game{n}" for n, name in enumerate(scripts))
    found["/pages/games.js"] = f"{imports}export const games = {{ {names} }};\n".encode()
    return found
