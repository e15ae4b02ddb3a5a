import hashlib
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from typing import Any, ClassVar, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import connection, models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.accounts.addresses import address_key
from games.accounts.names import (
    MAX_CODE_POINTS,
    folded_name,
    name_key,
    rows_named,
    validate_spelling,
)
from games.infra.prepared import Prepared, Slot
from games.infra.text import composed

REST = timedelta(days=30)
"""How long a name that a rename has freed is kept for its last owner."""

_DERIVED_COLUMNS = {"name": ["name_key", "folded_name"], "email": ["email_key"]}

PastName = TypeVar("PastName", "BarredName", "FormerName")


class FoldedNameField(models.TextField[str, str]):
    """Fills itself in, so that players made with `bulk_create` can be searched for too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, folded := folded_name(model_instance.name))
        return folded


class PlayerManager(BaseUserManager["Player"]):
    def get(self, *args: Any, **kwargs: Any) -> "Player":
        """Django loads the signed-in player with `get(pk=…)` for every page, so that is quick."""
        # A related manager inherits this, and must keep its own filter.
        is_plain = self is Player.objects and not args and list(kwargs) == ["pk"]
        found = is_plain and type(kwargs["pk"]) is int and _with_id.first(kwargs["pk"])
        return found or super().get(*args, **kwargs)

    def named(self, name: str) -> models.QuerySet["Player"]:
        """The account with that name or one just like it, if there is one."""
        return self.filter(pk__in=[player.pk for player in self.all_named(name)[:1]])

    def all_named(self, name: str) -> list["Player"]:
        """Every account with the same name, the closest first."""
        return rows_named(name, _accounts_with_key(name_key(name)))

    def admins(self) -> models.QuerySet["Player"]:
        return self.filter(is_superuser=True, is_staff=True, is_banned=False)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        player = Player(name=Player.normalize_username(name), is_staff=True, is_superuser=True)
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
def _with_id(player_id: Slot) -> models.QuerySet["Player"]:
    return Player.objects.filter(pk=player_id)


@Prepared
def _accounts_with_key(key: Slot) -> models.QuerySet["Player"]:
    return Player.objects.filter(name_key=key, is_guest=False).order_by("pk")


@Prepared
def _lock_in_order(player_ids: Slot) -> models.QuerySet["Player", tuple[int]]:
    players = Player.objects.filter(pk__in=player_ids).order_by("pk")
    return players.select_for_update(no_key=True).values_list("pk")


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest who may become one."""

    name = models.CharField(max_length=MAX_CODE_POINTS, unique=True, validators=[validate_spelling])
    name_key = models.TextField(db_index=True, editable=False)
    folded_name = FoldedNameField(db_index=True, editable=False, default="", db_default="")
    email = models.EmailField(blank=True)
    email_key = models.TextField(editable=False, default="", db_default="")
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_banned = models.BooleanField(default=False)
    is_private = models.BooleanField(
        default=False, db_default=False, help_text="Only the members of their leagues see them."
    )
    bans_lifted = models.PositiveIntegerField(editable=False, default=0, db_default=0)
    is_vouched_for = models.BooleanField(
        default=False, db_default=False, help_text="A moderator has excused them from checks."
    )
    language = models.CharField(
        max_length=16,
        blank=True,
        editable=False,
        default="",
        db_default="",
        help_text="The one that they chose. Without it, the browser's is used.",
    )
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Set while a job erases their rows."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    proofs: Sequence[dict[str, Any]] = ()
    """For a caller known by cookie, how their browser has shown whose it is. It is not stored."""

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        self.email_key = self.email and address_key(self.email)
        if fields := kwargs.get("update_fields"):
            derived = [each for field in fields for each in _DERIVED_COLUMNS.get(field, ())]
            kwargs["update_fields"] = [*fields, *derived]
        super().save(*args, **kwargs)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and composed(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        """Passwords are hashed composed, but older ones were hashed in the form they came in."""
        if raw_password is None:
            return False
        forms = [composed(raw_password), raw_password, unicodedata.normalize("NFD", raw_password)]
        return any(map(super().check_password, dict.fromkeys(forms)))

    def get_session_auth_hash(self) -> str:
        return self._since_last_ban(super().get_session_auth_hash())

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._since_last_ban, super().get_session_auth_fallback_hash())

    def _since_last_ban(self, session_hash: str) -> str:
        """Sessions from before a ban stay dead, as those from before a new password do."""
        if not self.bans_lifted:
            return session_hash
        return salted_hmac(
            "ban", str(self.bans_lifted), session_hash, algorithm="sha256"
        ).hexdigest()

    def is_visible_to(self, viewer: "Player | None") -> bool:
        if not self.is_private or viewer == self:
            return True
        return viewer is not None and (
            self.memberships.filter(league__memberships__player=viewer).exists()
        )

    @property
    def signs_in_by_card(self) -> bool:
        """Made from a roster, and not yet taken over with a password of their own."""
        return not self.is_guest and not self.has_usable_password() and hasattr(self, "pupil")

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not self.is_banned


class Token(models.Model):
    """A bearer token. Only its hash is stored, so a leaked database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    is_read_only = models.BooleanField(default=False, db_default=False)
    expires_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


class PastNames(models.QuerySet[PastName]):
    def named(self, name: str) -> list[PastName]:
        """Those that are the same name, the closest first."""
        return rows_named(name, self.filter(name_key=name_key(name)).select_related("player"))


class BarredName(models.Model):
    """A name that a moderator took from a player. Nobody can have it while this row lasts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="barred_names")
    name = models.CharField(max_length=MAX_CODE_POINTS)
    name_key = models.TextField(db_index=True, editable=False)
    barred_at = models.DateTimeField(default=timezone.now)

    objects = PastNames["BarredName"].as_manager()

    def __str__(self) -> str:
        return self.name


class FormerName(models.Model):
    """A name that a player gave up. While it rests it leads to them, and only they can take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_CODE_POINTS)
    name_key = models.TextField(db_index=True, editable=False)
    freed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def resting(cls) -> PastNames["FormerName"]:
        return PastNames["FormerName"](cls).filter(models.Q(freed_at__gt=timezone.now() - REST))
