//! Names from the standard libraries that a student might also give to a function.

/// Methods of the built-in collections, strings and streams.
const METHODS: &str = "add append at begin charAt clear clone close compareTo concat contains copy count empty end \
    equals erase every extend fill filter find findIndex flush forEach format get has hashCode includes index \
    indexOf insert isEmpty items iterator join keys length lower map next peek poll pop pop_back print println push \
    push_back put read readline reduce remove replace reverse set shift size slice some sort splice split \
    startswith strip substr substring swap toString trim update upper values write";

const FUNCTIONS: &str = "abort abs all andmap any apply assoc atoi bsearch build-list calloc enumerate eval exec exit \
    fclose fgets foldl foldr fopen fork fprintf free fscanf gets input len list-ref malloc max member memcpy memset \
    min open ormap pow printf qsort quit rand range realloc reversed round scanf sorted sqrt strcat strcmp strcpy \
    strlen sum system zip";

/// These call the function that they are given before they return.
const CALLS_AT_ONCE: &str = "all_of allMatch andmap any_of anyMatch apply argmax argmin build-list computeIfAbsent \
    every filter find flatMap foldl foldr for-each for_each forEach ifPresent map mapToInt max min ormap reduce some \
    sort sorted transform";

/// These keep it for later.
const CALLS_LATER: &str = "addActionListener addEventListener after bind catch finally invokeLater nextTick on once \
    onkey ontimer question queueMicrotask requestAnimationFrame schedule setImmediate setInterval setOnAction \
    setTimeout then";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

pub fn is_library_method(name: &str) -> bool {
    is_in(METHODS, name)
}

pub fn is_library_name(name: &str) -> bool {
    is_library_method(name) || is_in(FUNCTIONS, name)
}

/// Whether a function of this name calls the one that it is given before it returns, if that is known.
pub fn calls_its_argument(name: &str) -> Option<bool> {
    (is_in(CALLS_AT_ONCE, name) || is_in(CALLS_LATER, name)).then(|| is_in(CALLS_AT_ONCE, name))
}
