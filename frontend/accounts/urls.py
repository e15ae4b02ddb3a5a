from django.urls import path

from frontend.accounts.views import addresses, details, proving, resets, sessions, tokens

urlpatterns = [
    path("sign-up", sessions.SignUpView.as_view(), name="sign-up"),
    path("sign-in", sessions.SignInView.as_view(), name="sign-in"),
    path("sign-in", sessions.SignInView.as_view(), name="account_login"),  # allauth's name for it.
    path("sign-out", sessions.SignOutView.as_view(), name="sign-out"),
    path("reset", resets.ResetRequestView.as_view(), name="reset"),
    path("reset/<uidb64>/<token>", resets.ResetConfirmView.as_view(), name="reset-confirm"),
    path("account", details.AccountView.as_view(), name="account"),
    path("account/confirm", proving.ProveView.as_view(), name="account_reauthenticate"),
    path("account/name", details.RenameView.as_view(), name="rename"),
    path("account/privacy", details.PrivacyView.as_view(), name="privacy"),
    path("account/password", details.ChangePasswordView.as_view(), name="change-password"),
    path("account/email", details.EmailView.as_view(), name="change-email"),
    path("account/email/link", addresses.SendLinkView.as_view(), name="send-verification"),
    path("verify/<token>", addresses.VerifyView.as_view(), name="verify-email"),
    path("account/data", details.DownloadView.as_view(), name="download-data"),
    path("account/delete", details.DeleteView.as_view(), name="delete-account"),
    path("account/tokens", tokens.TokensView.as_view(), name="tokens"),
    path("account/tokens/revoke", tokens.RevokeView.as_view(), name="revoke-tokens"),
    path("account/tokens/<int:token_id>/revoke", tokens.RevokeView.as_view(), name="revoke-token"),
]
