"""validate.py SCHEMA FILE...: prints each JSON or YAML file that does not keep to the schema, and why."""

import json
import sys

import jsonschema
import yaml

schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in sys.argv[2:]:
    # By way of JSON, as an editor reads it: keys and dates become text.
    document = json.load(open(path)) if path.endswith(".json") else yaml.safe_load(open(path))
    error = jsonschema.exceptions.best_match(validator.iter_errors(json.loads(json.dumps(document, default=str))))
    if error:
        print(path, list(error.absolute_path), error.message[:200].replace("\n", " "))
