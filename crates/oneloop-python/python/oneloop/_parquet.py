"""A folder of Parquet blocks that one job fills, over any number of runs."""

import json
import uuid
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import IO, Any

import fsspec
import pyarrow
import pyarrow.parquet

from ._errors import bad_input
from ._options import FilePath

_VERSION = 2
# Readers of Parquet pass over a name that begins with `_` or `.`.
_MANIFEST = "_job.json"
_UNFINISHED = ".unfinished-"


class Folder:
    def __init__(self, path: FilePath, storage_options: Mapping[str, Any] | None) -> None:
        self._files, self.path = fsspec.core.url_to_fs(path, **(storage_options or {}))

    def names(self) -> set[str]:
        self._files.invalidate_cache()
        return {PurePosixPath(path).name for path in self._files.ls(self.path, detail=False)}

    def claim(self, job: Mapping[str, object], fits_graph: Callable[[], bool]) -> None:
        """Makes sure that whatever the folder holds is of this job.

        Version 1 has a checksum of an index, which no later release writes alike. There `fits_graph` must tell.
        """
        wanted, manifest = {"version": _VERSION, **job}, f"{self.path}/{_MANIFEST}"
        self._files.makedirs(self.path, exist_ok=True)
        names = self.names() if self._files.exists(self.path) else set()
        if _MANIFEST in names:
            try:
                found = dict(json.loads(self._files.cat_file(manifest)))
            except (TypeError, ValueError) as error:
                raise bad_input(f"{manifest} is damaged: {error}") from None
            changed = [key for key in wanted if found.get(key) != wanted[key]]
            if found.get("version") == 1:
                changed = [key for key in changed if key not in ("version", "graph")]
                changed = changed or ([] if fits_graph() else ["graph"])
            if changed:
                keys = ", ".join(changed)
                raise bad_input(f"{self.path} holds another job, which differs in: {keys}; give a new folder")
            if found == wanted:
                return
        elif any(not name.startswith(".") for name in names):
            raise bad_input(f"{self.path} holds other files; give a new folder")
        self._write(_MANIFEST, lambda file: file.write(json.dumps(wanted, indent=1).encode()))

    def read_column(self, name: str, column: str) -> Any:
        with self._files.open(f"{self.path}/{name}", "rb") as file:
            return pyarrow.parquet.read_table(file, columns=[column])[column].to_numpy()

    def write_block(self, name: str, columns: Mapping[str, Any]) -> None:
        table = pyarrow.table(dict(columns))
        # Positions count up, so their differences take almost no room.
        encodings = {field.name: "DELTA_BINARY_PACKED" for field in table.schema if field.type != pyarrow.float64()}
        options = {"use_dictionary": False, "column_encoding": encodings, "compression": "zstd"}
        self._write(name, lambda file: pyarrow.parquet.write_table(table, file, **options))

    def _write(self, name: str, write: Callable[[IO[bytes]], object]) -> None:
        """A file gets its name only when it is whole."""
        unfinished = f"{self.path}/{_UNFINISHED}{uuid.uuid4().hex}"
        with self._files.open(unfinished, "wb") as file:
            write(file)
        self._files.mv(unfinished, f"{self.path}/{name}")

    def remove_unfinished(self) -> None:
        for name in self.names():
            if name.startswith(_UNFINISHED):
                self._files.rm_file(f"{self.path}/{name}")
