description: A point inside the only block leaves the empty list.
behaviours: [remove-inside]
