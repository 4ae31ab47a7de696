-- Forget the outcomes that may quote documents which are being removed. That of a load is only a count.
DELETE FROM outcomes WHERE command <> 'load'
