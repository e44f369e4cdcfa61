"""A real table, and a request that works there for each route that manages tables."""

from starkeeper.api.methods import find_method
from support.club import GREY

_CHARACTER = {"@type": "onedice.Character", **GREY}


class Seats:
    def __init__(self, admin):
        self.admin, self.keeper = admin, admin.new_table()
        self.player = self.keeper.invite("Ada")
        self.record = self.keeper.keep(controllers=[self.player])

    def prepare(self, name):
        """Ready the table for the method with this name, and return its working fields, path fields included."""
        keeper = self.keeper
        fields = {"tableId": keeper.table_id, "memberId": self.player.id, "recordId": self.record["id"]}
        if name != "StartNight":
            keeper.play("dice:roll", {"expression": "2d6"})
        match name:
            case "CreateTable" | "UpdateTable" | "UpdateMember":
                fields["name"] = "Wednesday"
            case "DeleteTable":
                keeper.do("PATCH", "", {"archived": True})
            case "CreateInvitation":
                fields |= {"role": "ROLE_PLAYER", "memberId": ""}
            case "PreviewInvitation" | "AcceptInvitation" | "DeleteInvitation":
                invitation = keeper.do("POST", "/invitations", {"role": "player"})
                fields |= {"code": invitation["code"], "invitationId": invitation["id"], "name": "Bea"}
            case "ClaimAdmin":
                fields["code"] = "adm_spent"
            case "DeleteKey":
                keys = keeper.do("GET", "/keys")["keys"]
                fields["keyId"] = next(key["id"] for key in keys if key["memberId"] == self.player.id)
            case "CreateRecord" | "UpdateRecord":
                fields["value"] = _CHARACTER
            case "ApproveRecord":
                fields["recordId"] = self.player.keep()["id"]
            case "RestoreRecord":
                keeper.do("DELETE", f"/records/{self.record['id']}")
            case "SetPortrait" | "GetPortrait" | "DeletePortrait":
                fields |= find_method("PreparePortrait").example()
                keeper.do("POST", f"/records/{self.record['id']}/portrait", {"image": fields["image"]})
            case "GetEvent":
                fields["event"] = keeper.do("GET", "")["table"]["lastEvent"]
            case "UndoEvent":
                fields["event"] = keeper.do("GET", "/events")["undoableEvent"]
        return fields
