from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1 import campaign_service_pb as pb
from starkeeper.systems.empires.catalog import Chart, government
from starkeeper.systems.empires.rules import intelligence, natives, projects


def explore_systems(request: pb.ExploreSystemsRequest, roll: Narrator) -> pb.ExploreSystemsResponse:
    reply = pb.ExploreSystemsResponse()
    for name in request.names or [""]:
        # `name_key` would drop punctuation, and give "Sgr A*" the dice of "Sgr A".
        with roll.part(" ".join(name.casefold().split())):
            reply.systems.append(natives.explore(name, roll))
    return reply


def resolve_diplomacy(request: pb.ResolveDiplomacyRequest, roll: Narrator) -> pb.ResolveDiplomacyResponse:
    return natives.approach(request, roll)


def resolve_espionage(request: pb.ResolveEspionageRequest, roll: Narrator) -> pb.ResolveEspionageResponse:
    return intelligence.spy(request, roll)


def resolve_patrols(request: pb.ResolvePatrolsRequest, roll: Narrator) -> pb.ResolvePatrolsResponse:
    return intelligence.patrol(request.patrols, request.intruders, Chart(request.options), roll)


def schedule_projects(request: pb.ScheduleProjectsRequest, roll: Narrator) -> pb.ScheduleProjectsResponse:
    rulers = government(request.government)
    schedules = [projects.schedule(project, rulers, request.year, roll) for project in request.projects]
    return pb.ScheduleProjectsResponse(schedules=schedules)
