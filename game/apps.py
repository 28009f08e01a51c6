from django.apps import AppConfig
from django.urls import register_converter

from .shared.converters import KeyConverter


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Oh Hell"

    def ready(self) -> None:
        register_converter(KeyConverter, "key")
