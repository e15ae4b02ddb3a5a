import hashlib
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import connection, models
from django.utils import timezone

from games.accounts.names import MAX_CODE_POINTS, name_key, validate_spelling
from games.infra.prepared import Prepared, Slot


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """The account with that name or one just like it, if there is one."""
        return self.filter(name_key=name_key(name), is_guest=False)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        player = Player(name=name, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player

    def lock(self, player_id: int) -> "Player | None":
        """Queue behind any other transaction that changes this player's results."""
        return self.select_for_update(no_key=True).filter(pk=player_id).first()

    def lock_all(self, player_ids: Collection[int]) -> None:
        """Lock many, always in the order of their ids, so that no two transactions deadlock."""
        if connection.features.has_select_for_update:
            _lock_in_order(list(player_ids))


@Prepared
def _lock_in_order(player_ids: Slot) -> models.QuerySet["Player", tuple[int]]:
    players = Player.objects.filter(pk__in=player_ids).order_by("pk")
    return players.select_for_update(no_key=True).values_list("pk")


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest who may become one."""

    name = models.CharField(max_length=MAX_CODE_POINTS, unique=True, validators=[validate_spelling])
    name_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_banned = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Set while a job erases their rows."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        if "name" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key"]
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


class BarredName(models.Model):
    """A name that a moderator took from a player. Nobody can have it while this row lasts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="barred_names")
    name = models.CharField(max_length=MAX_CODE_POINTS)
    name_key = models.TextField(db_index=True, editable=False)
    barred_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
