"""Knowledge base population by distant supervision, on PostgreSQL."""
