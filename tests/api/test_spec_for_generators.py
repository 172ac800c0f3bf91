from pathlib import Path

import yaml

SPEC = yaml.safe_load((Path(__file__).parents[2] / "openapi.yaml").read_text())


def test_every_reply_has_one_media_type_so_generated_clients_need_no_narrowing():
    media = {
        (operation["operationId"], status): list(response["content"])
        for operations in SPEC["paths"].values()
        for operation in operations.values()
        for status, response in operation["responses"].items()
        if "content" in response
    }
    assert media["move", "200"] == ["application/json"]
    assert {reply: types for reply, types in media.items() if len(types) > 1} == {}


def test_the_text_table_is_still_documented():
    reply = SPEC["paths"]["/v1/games/{game_id}"]["get"]["responses"]["200"]
    assert "`Accept: text/plain`, a `TextTable`" in reply["description"]
    assert "TextTable" in SPEC["components"]["schemas"]


def test_events_share_no_tag_with_routes_or_generators_would_drop_those_routes():
    def tags(part):
        return {
            tag for item in SPEC[part].values() for operation in item.values() for tag in operation["tags"]
        }

    assert tags("webhooks") and not tags("webhooks") & tags("paths")
