import hashlib
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from games.names import name_key


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""), is_guest=False)

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        player = Player(name=name, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player

    def lock(self, player_id: int) -> "Player | None":
        """Queue behind any other transaction that changes this player's results."""
        return self.select_for_update(no_key=True).filter(pk=player_id).first()


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest who may become one."""

    name = models.CharField(max_length=80, unique=True)
    name_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_banned = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        super().save(*args, **kwargs)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not self.is_banned


class Token(models.Model):
    """A bearer token. Only its hash is stored, so a leaked database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()
