from django.urls import path

from frontend.views import archive, practice, review

urlpatterns = [
    path("runs/<str:run_id>/review", review.review, name="review"),
    path("runs/<str:run_id>/try", practice.same_set, name="same-set"),
    path("practice/<str:game>/<int:start_at>", practice.from_puzzle, name="practice-from"),
    path("archive", archive.month, name="archive"),
    path("archive/<str:game>", archive.month, name="archive-game"),
    path("archive/<str:game>/<str:date>", archive.day, name="archive-day"),
]
