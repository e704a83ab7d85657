import pytest

from arpdesk import systems
from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.model import FrozenModel


def models_under(base):
    for model in base.__subclasses__():
        yield model
        yield from models_under(model)


@pytest.mark.parametrize("id", systems.installed())
def test_a_guide_names_only_models_and_fields_that_exist(id):
    """A key that names a renamed class would be ignored in silence."""
    guide = guide_of(systems.system(id))
    models = models_under(FrozenModel)
    known = {f"{model.__name__}.{field}" for model in models for field in model.model_fields}
    assert {key for key in (*guide.hints, *guide.unused) if "." in key} - known == set()
