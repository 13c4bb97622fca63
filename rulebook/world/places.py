"""Setting a Scene in a place that has a page."""

from rulebook.calendar.missions import EndScene, ScenePictured
from rulebook.combat.prepared import Prepared
from rulebook.combat.starting import ShowMap
from rulebook.events import Fact, Line
from rulebook.limits import NAME_LENGTH, Id
from rulebook.pages import PageKind
from rulebook.refs import Ref
from rulebook.state import Scene
from rulebook.table import Command, Table


class PlaceEntered(Fact, tag="place_entered"):
    page: Ref
    scene: Ref

    def line(self) -> Line:
        return Line(text=f"The Scene is set in {self.page}.")


class EnterPlace(Command, tag="enter_place"):
    """Sets a Scene in a place’s `page`: its picture is shown, and its map is put on the table.

    With `new_scene`, that Scene ends first, and its cast goes on to one named for the place.
    """

    page: Id
    scene: Id | None = None
    new_scene: bool = False

    def apply(self, table: Table) -> None:
        page = table.page(self.page, PageKind.PLACE)
        scene = table.state.scene(self.scene)
        picture = page.look.picture
        if self.new_scene:
            name = page.title[:NAME_LENGTH]
            EndScene(scene=scene.id, next_name=name, picture=picture).apply(table)
            scene = table.state.all(Scene)[-1]
        table.set_in(scene.id)
        table.touched.add(scene.id)
        if picture and not self.new_scene:
            table.tell(ScenePictured(scene=scene.ref, picture=picture))
        table.tell(PlaceEntered(page=page.ref, scene=scene.ref))
        if prepared := table.state.find(Prepared, page.prepared):
            ShowMap(prepared=prepared.id, scene=scene.id).apply(table)
        table.retitle("sets the scene")
