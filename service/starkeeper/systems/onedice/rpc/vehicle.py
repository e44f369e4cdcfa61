from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.vehicle_service_pb import ListVehiclesRequest, ListVehiclesResponse
from starkeeper.systems.onedice.rules.vehicles import VEHICLES


def list_vehicles(request: ListVehiclesRequest) -> ListVehiclesResponse:
    return ListVehiclesResponse(vehicles=[copy_of(vehicle) for vehicle in VEHICLES.search(request.query)])
