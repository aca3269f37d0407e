;; What each parameter of a function stands for, and what it might be given.
;;
;; The evidence is how the function uses it, the signature in a comment, and its name.
(module parameters racket/base
  (require racket/list racket/match (submod ".." definitions))

  (provide roles          ; definition list string -> (listof symbol), given the file's forms and its text
           argument-lists ; (listof symbol) -> (listof list), likeliest first; a world is given as 0
           leaves-piece?) ; symbol -> boolean: whether an argument in this role has no say in the first piece

  ;; No rows of debris comes first, whatever the probability.
  (define ARGUMENTS
    (hasheq 'ignored '(0) 'world '(0) 'rate '(1 1/10) 'debris '(0 1) 'chance '(0 1/2 1) 'score '(0 1)
            'columns '(10) 'rows '(20) 'size '(20) 'x '(4) 'y '(0 20) 'posn '((make-posn 4 0) (make-posn 4 20))
            'list '('()) 'boolean '(#f #t) 'string '("player") 'colour '("red") 'symbol '('player)
            'number '(0 1 10 1/2) 'unknown '(0 1 10 1/2)))
  (define NUMBERS '(rate debris chance score columns rows size x y number))

  (define (leaves-piece? role)
    (and (memq role '(ignored rate debris chance score columns rows size)) #t))

  (define (argument-lists roles)
    (define choices (for/list ([role roles]) (hash-ref ARGUMENTS role)))
    (define (unlikeliness arguments) (apply + (map index-of choices arguments)))
    (if (> (length roles) 6)
        (list (map car choices))
        (up-to 6 (sort (apply cartesian-product choices) < #:key unlikeliness))))

  (define (roles function forms text)
    (define parameters (definition-parameters function))
    (define types (signature function text))
    (define found
      (for/list ([parameter parameters] [place (in-naturals)])
        (define used (usage parameter function forms 3))
        (define typed (and types (by-type (list-ref types place))))
        (define guesses (filter values (list used (by-name parameter))))
        (cond
          [(memq used '(ignored world rate)) used]
          [(memq typed NUMBERS) (or (findf (λ (role) (and (memq role NUMBERS) (not (eq? role 'number)))) guesses) typed)]
          [typed typed]
          [(eq? used 'number) (or (findf (λ (role) (memq role NUMBERS)) (reverse guesses)) used)]
          [(pair? guesses) (car guesses)]
          [else 'unknown])))
    ;; Beside a number of columns, rows are the size of the grid.
    (if (and (memq 'columns found) (not (memq 'rows found)))
        (list-update found (or (index-of found 'debris) 0) (λ (role) (if (eq? role 'debris) 'rows role)))
        found))

  (define (first-match table text)
    (for/first ([row table] #:when (regexp-match? (car row) (string-downcase text))) (cdr row)))

  (define (by-name name)
    (first-match
     '((#rx"[?]$" . boolean)
       (#rx"prob|chance|dens|percent|odds|likel|^p$" . chance)
       (#rx"rate|speed|tick|delay|fps|^sec|interval|tempo" . rate)
       (#rx"debris|junk|garbage|rubble|trash|rows|lines|layers" . debris)
       (#rx"score|level|points|difficult" . score)
       (#rx"width|^cols$|columns" . columns)
       (#rx"height" . rows)
       (#rx"size|scale|pixels" . size)
       (#rx"colou?r" . colour)
       (#rx"name|title|player|user" . string)
       (#rx"^lo[a-z]$|list|pile|heap|bricks|blocks" . list)
       (#rx"^x$|^col(umn)?$" . x)
       (#rx"^y$" . y)
       (#rx"posn|cent(er|re)" . posn)
       (#rx"world|state|game|piece|tetr|^(w|ws|w0)$" . world))
     (format "~a" name)))

  (define (by-type type)
    (first-match
     '((#rx"list|^lo[a-z]$|pile|bricks" . list)
       (#rx"prob|percent" . chance)
       (#rx"rate|speed|second" . rate)
       (#px"^\\W*(num|nat|int|real|pos(?!n)|non-?neg|rational|n$|\\d)" . number)
       (#rx"^bool" . boolean)
       (#rx"^str" . string)
       (#rx"^colou?r" . colour)
       (#rx"^symbol" . symbol)
       (#rx"^posn" . posn)
       (#rx"world|state|game|piece|tetr|^ws$" . world))
     type))

  ;; The types before the arrow in `main : World Number -> World`, if there is one for each parameter.
  ;; The signature may instead stand, without the name, in the comments just above the function.
  (define (signature function text)
    (define name (regexp-quote (symbol->string (definition-name function))))
    (define patterns
      (list (format "[;\\s]~a\\s*:([^\n]*?)(?:-+>|→)" name)
            (format ";+([^\n:;]*?)(?:-+>|→)[^\n]*\n(?:\\s*;[^\n]*\n){0,6}\\s*\\(define\\s+\\(~a\\s" name)))
    (for*/first ([pattern patterns]
                 [found (regexp-match* (pregexp pattern) text #:match-select cadr)]
                 [types (in-value (regexp-match* #px"[\\[(][^])]*[])]|[^\\s,]+" found))]
                 #:when (= (length types) (length (definition-parameters function))))
      types))

  ;; (or/c symbol #f). It follows the parameter into the functions that it is passed to.
  (define (usage parameter function forms depth)
    (define body (definition-body function))
    (define (in-call call)
      (define place (index-of (cdr call) parameter))
      (define callee (and place (named (car call) (filter-map parse forms))))
      (define built (and place (findf (λ (structure) (eq? (second structure) (car call))) (structures forms))))
      (define (at-place names) (and names (< place (length names)) (list-ref names place)))
      (cond
        [(and (big-bang? call) (eqv? place 0)) 'world]
        [(and (eq? (car call) 'on-tick) (pair? (cdr call)) (mentions? (cddr call) (list parameter))) 'rate]
        [(not place) #f]
        [(and callee (at-place (definition-parameters callee)))
         => (λ (inner)
              (define used (and (positive? depth) (usage inner callee forms (sub1 depth))))
              (if (memq used '(#f ignored number)) (or (number-by-name inner) (and (eq? used 'number) used)) used))]
        [built (by-name (at-place (third built)))]
        [(is-selector? (car call) forms) 'world]
        [else (by-operation (car call) place)]))
    (define found (filter-map in-call (append-map parts body)))
    (cond [(not (mentions? body (list parameter))) 'ignored]
          [(memq 'world found) 'world]
          [else (or (findf (λ (role) (not (eq? role 'number))) found) (and (pair? found) 'number))]))

  (define (number-by-name name)
    (define role (by-name name))
    (and (memq role NUMBERS) role))

  (define (is-selector? name forms)
    (for*/or ([structure (structures forms)] [field (third structure)])
      (equal? (format "~a" name) (format "~a-~a" (first structure) field))))

  (define (by-operation name place)
    (match name
      [(or 'first 'rest 'empty? 'cons? 'append 'length 'car 'cdr 'null?) 'list]
      [(or 'string=? 'string-append 'string-length 'name) 'string]
      ['symbol=? 'symbol]
      [(or 'if 'not 'when 'unless) (and (zero? place) 'boolean)]
      [(or '+ '- '* '/ '= '< '> '<= '>= 'zero? 'add1 'sub1 'random 'build-list 'modulo 'number->string) 'number]
      [_ #f])))
