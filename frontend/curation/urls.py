from django.urls import path

from frontend.curation import views
from frontend.curation.shelf import for_owners
from games.curation.pages import editing, imports, sets

urlpatterns = [
    path(f"leagues/<str:league_id>/sets{address}", for_owners(view), name=f"league-{name}")
    for address, view, name in (
        ("", views.saved_sets, "sets"),
        ("/new", sets.new_set, "new-set"),
        ("/import", imports.preview, "import"),
        ("/import/save", imports.save, "save-import"),
        ("/check/<slug:game>", editing.check, "check-puzzle"),
        ("/<int:pk>", sets.show, "set"),
        ("/<int:pk>/look", sets.agree_to_preview, "look-at-set"),
        ("/<int:pk>/go", sets.go_on, "go-from-set"),
        ("/<int:pk>/export", sets.export, "export-set"),
        ("/<int:pk>/test/<int:number>", sets.test_play, "test-set"),
        ("/<int:pk>/edit", editing.edit, "edit-set"),
        ("/<int:pk>/puzzles/new", editing.editor, "new-puzzle"),
        ("/<int:pk>/puzzles/<int:number>", editing.editor, "edit-puzzle"),
        ("/<int:pk>/copy", sets.copy, "copy-set"),
        ("/<int:pk>/delete", sets.delete, "delete-set"),
    )
]
