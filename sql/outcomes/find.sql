-- What came of this request, if nothing that it depends on has changed since.
SELECT content FROM outcomes WHERE request = %(request)s AND inputs = %(inputs)s
