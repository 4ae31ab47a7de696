"""Learners, and the form in which what they learn is stored. No database."""
