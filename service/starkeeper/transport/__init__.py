"""gRPC and HTTP, both bound from the descriptors."""
