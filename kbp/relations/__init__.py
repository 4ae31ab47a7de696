"""Discover relations in text, resolve their entities, and hand the knowledge base on."""
