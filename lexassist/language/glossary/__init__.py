"""The writer's glossary and its CSV file."""
