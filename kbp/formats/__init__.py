"""Readers and writers of users' files. No database."""
