"""Chapter 4: star systems, clusters and sectors, their SIRs and maps, and travel between them."""
