-- Take back a verdict on a label.
DELETE FROM verdicts WHERE id = %(verdict)s
