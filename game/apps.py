from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

from .shared.converters import KeyConverter

REGISTERED_BY_IMPORT = ("daily.kind", "daily.tries", "learn.progress", "learn.quick")
"""Kinds of match, and receivers of signals."""


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Oh Hell"

    def ready(self) -> None:
        register_converter(KeyConverter, "key")
        for module in REGISTERED_BY_IMPORT:
            import_module(f"game.{module}")
