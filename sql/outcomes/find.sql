-- What came of this request, if nothing that it depends on has changed since.
SELECT content FROM outcomes WHERE (command, request, inputs) = (%(command)s, %(request)s, %(inputs)s)
