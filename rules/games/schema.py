"""The JSON Schema of a game file, with each key described by the docstring under its field.

pydantic's `use_attribute_docstrings` would read them all as the models are imported, which adds
a sixth to every start.
"""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from rules.games.fields import Model
from rules.games.file import GameFile


def json_schema() -> dict[str, Any]:
    dialect = {"$schema": _Described.schema_dialect}
    return dialect | GameFile.model_json_schema(schema_generator=_Described)


class _Described(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        written, docstrings = super().model_schema(schema), dict[str, str]()
        for model in reversed(schema["cls"].__mro__):
            if issubclass(model, Model):
                docstrings |= _field_docstrings(model)
        for key in docstrings.keys() & written["properties"].keys():
            if docstrings[key]:
                written["properties"][key]["description"] = docstrings[key]
        return written


def _field_docstrings(model: type[Model]) -> dict[str, str]:
    """Of the fields that the class itself declares. One without a docstring has an empty one."""
    (definition,) = ast.parse(inspect.getsource(model)).body
    assert isinstance(definition, ast.ClassDef)
    docstrings = {}
    for statement, following in pairwise([*definition.body, None]):
        if isinstance(statement, ast.AnnAssign):
            docstrings[ast.unparse(statement.target)] = ""
            match following:
                case ast.Expr(ast.Constant(str(text))):
                    docstrings[ast.unparse(statement.target)] = inspect.cleandoc(text)
    return docstrings
