"""What readers get back: frozen records, each with one JSON form. Their times are datetimes in UTC."""

from dataclasses import fields
from datetime import UTC, date, datetime
from typing import Any, ClassVar, overload


class Record:
    __slots__ = ()
    # The attributes that make the JSON form, where they are not just the fields.
    JSON: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def json_keys(cls) -> tuple[str, ...]:
        return cls.JSON or tuple(field.name for field in fields(cls))  # type: ignore[arg-type]

    def to_json(self) -> dict[str, Any]:
        """What `--format jsonl` prints for it, ready for `json.dumps`."""
        row = {}
        for key in self.json_keys():
            value = getattr(self, key)
            row[key] = value if type(value) in _SCALARS else _to_json(value)
        return row


_SCALARS = {str, int, float, bool, type(None)}


def _to_json(value: object) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, tuple):
        return [each if type(each) in _SCALARS else _to_json(each) for each in value]
    return value.to_json() if isinstance(value, Record) else value


@overload
def moment(seconds: float) -> datetime: ...
@overload
def moment(seconds: None) -> None: ...
def moment(seconds: float | None) -> datetime | None:
    """A record's time, from the Unix seconds that the rest of the program counts in."""
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
