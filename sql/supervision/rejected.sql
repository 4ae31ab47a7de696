-- The extracted facts that were judged wrong.
SELECT entity, slot, filler FROM rejected_facts
