-- The schema's revision. Qualified, because the user may have an alembic_version table of their own.
SELECT version_num FROM kbp_data.alembic_version
