from django.urls.converters import StringConverter


class KeyConverter(StringConverter):
    """The secret in a link, forgiving capitals and the punctuation that chat apps leave on."""

    def to_python(self, value: str) -> str:
        return value.lower().strip(" .,;:!?)>\"'")
