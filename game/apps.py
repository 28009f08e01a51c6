from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Oh Hell"
