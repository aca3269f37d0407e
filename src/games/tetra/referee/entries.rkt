;; Every way in which the source suggests that the game might be started, likeliest first.
(module entries racket/base
  (require racket/list racket/match "student.rkt")

  (provide find-entries  ; student (listof recorded) -> (listof entry), given what loading recorded
           (struct-out entry))

  ;; `start` gives a `recorded`, with new random choices each time. `guess?` is false where
  ;; the program makes its own first world, and true where one had to be found for it.
  (struct entry (label guess? start))

  ;; `parameters` is #f for a constant.
  (struct definition (name parameters body))

  (define (parse form)
    (match form
      [(list 'define (list (? symbol? name) parameters ...) body ..1) (definition name parameters body)]
      [(list 'define (? symbol? name) (list (or 'lambda 'λ) (list parameters ...) body ..1))
       (definition name parameters body)]
      [(list 'define (? symbol? name) value) (definition name #f (list value))]
      [(list 'define/contract head _ body ..1) (parse (list* 'define head body))]
      [_ #f]))

  ;; Those that must be given: one with a default is a list, and follows any keyword.
  (define (arity function) (count symbol? (definition-parameters function)))

  (define (mentions? form names)
    (if (pair? form) (or (mentions? (car form) names) (mentions? (cdr form) names)) (and (memq form names) #t)))

  ;; These names, and those of the definitions that lead to them.
  (define (leading-to names definitions)
    (define more
      (for/list ([d definitions] #:unless (memq (definition-name d) names) #:when (mentions? (definition-body d) names))
        (definition-name d)))
    (if (null? more) names (leading-to (append names more) definitions)))

  ;; Every list within a form, outermost first.
  (define (parts form)
    (if (and (pair? form) (list? form) (not (eq? (car form) 'quote))) (cons form (append-map parts form)) '()))

  (define (matches? pattern name) (and (symbol? name) (regexp-match? pattern (symbol->string name))))
  (define (up-to n items) (take items (min n (length items))))
  (define (written form) (parameterize ([print-reader-abbreviations #t]) (format "~s" form)))

  ;; The calls that put a piece into a structure that looks like a world.
  (define (wrappings forms piece)
    (define (holds-piece? field) (matches? #rx"(?i:piece|tetr|current|fall|active|next|shape)" field))
    (define (filling field)
      (cond [(holds-piece? field) piece]
            [(matches? #rx"(?i:score|count|level|time|tick|points|speed|rate|lines)" field) 0]
            [(matches? #rx"(?i:[?]|over|pause)" field) #f]
            [else 'empty]))
    (filter-map
     (match-lambda
       [(list (and kind (or 'define-struct 'struct)) (? symbol? name) (list fields ...) _ ...)
        (and (ormap holds-piece? fields)
             (cons (if (eq? kind 'struct) name (string->symbol (format "make-~a" name))) (map filling fields)))]
       [_ #f])
     forms))

  (define (find-entries student loaded)
    (define forms (student-forms student))
    (define definitions (filter-map parse forms))
    (define big-bangs (remove-duplicates (filter (λ (name) (matches? #rx"(^|:)big-bang$" name)) (flatten forms))))
    (define starting (leading-to big-bangs definitions))
    (define chancy (leading-to '(random shuffle random-ref) definitions))
    (define ((among names) d) (memq (definition-name d) names))
    (define-values (starters others) (partition (among starting) definitions))
    (define-values (functions constants) (partition definition-parameters others))
    (define-values (random-constants fixed-constants) (partition (among chancy) constants))
    (define holders
      (let-values ([(named rest) (partition (λ (d) (matches? #rx"(?i:main|tetris|play|start|run)" (definition-name d)))
                                            (reverse (filter definition-parameters starters)))])
        (up-to 4 (append named rest))))

    ;; A random constant is worked out again, once, as it would be in a new run of the file.
    (define (evaluate form)
      (define values-now (make-hasheq))
      (define (renewed form)
        (define constant (and (symbol? form) (findf (λ (d) (eq? (definition-name d) form)) random-constants)))
        (cond [constant
               (unless (hash-has-key? values-now form)
                 (hash-set! values-now form form)
                 (hash-set! values-now form (cons '#%datum (value-of (car (definition-body constant))))))
               (hash-ref values-now form)]
              [(and (pair? form) (list? form) (not (eq? (car form) 'quote))) (map renewed form)]
              [else form]))
      (define (value-of form) (student-eval student (renewed form)))
      (value-of form))

    (define (run call)
      (take-worlds!)
      (evaluate call)
      (match (take-worlds!)
        [(list _ ... game) game]
        [_ (error 'big-bang "it was never reached")]))

    (define plain-calls
      (remove-duplicates
       ;; No rows of debris comes first, whatever the probability.
       (for*/list ([arguments '((0 0) (0 1/2) (1 0) (1 1) ((random 7) 1) (1/10 0) (#f #f) ("player" 1))]
                   [holder holders])
         (cons (definition-name holder)
               (for/list ([place (arity holder)]) (list-ref arguments (min place 1)))))))
    (define own-calls
      (for*/list ([form forms]
                  #:unless (and (pair? form) (matches? #rx"^check-" (car form)))
                  #:unless (let ([d (parse form)]) (and d (definition-parameters d)))
                  [part (parts form)]
                  #:when (findf (λ (holder) (eq? (definition-name holder) (car part))) holders))
        part))
    (define own-worlds
      (for/list ([part (append-map parts forms)] #:when (and (memq (car part) big-bangs) (pair? (cdr part))))
        (cadr part)))

    (define known-handlers (and (pair? loaded) (recorded-handlers (last loaded))))
    (define (handlers)
      (unless known-handlers
        (set! known-handlers
              (for/or ([call plain-calls])
                (with-handlers ([exn:fail? (λ (_) #f)]) (recorded-handlers (run call))))))
      (or known-handlers (error 'big-bang "it was never reached")))

    (define makers (filter (among chancy) functions))
    (define random-worlds
      (remove-duplicates
       (append
        (map definition-name (reverse random-constants))
        (for/list ([maker makers] #:when (<= (arity maker) 1))
          (cons (definition-name maker) (make-list (arity maker) 0)))
        (for*/list ([d definitions]
                    [part (append-map parts (definition-body d))]
                    #:when (or (findf (λ (f) (eq? (definition-name f) (car part))) functions)
                               (matches? #rx"^make-" (car part)))
                    #:when (mentions? part chancy)
                    #:unless (mentions? part (append starting (or (definition-parameters d) '()))))
          part)
        (for*/list ([argument '((random 7) 1 7 10 empty)] [maker makers] #:when (= (arity maker) 1))
          (list (definition-name maker) argument))
        (for/list ([f functions] #:when (and (= (arity f) 1) (matches? #rx"(?i:init|new|spawn|rand|gen)" (definition-name f))))
          (list (definition-name f) '(random 7))))))
    (define fixed-worlds
      (let-values ([(named rest) (partition (λ (name) (matches? #rx"(?i:init|start|world|game)" name))
                                            (map definition-name fixed-constants))])
        (append named (reverse rest))))
    (define (with-wrappings worlds)
      (append (up-to 60 worlds) (append-map (λ (piece) (wrappings forms piece)) (up-to 15 worlds))))

    (define ((call-entry guess?) call) (entry (written call) guess? (λ () (run call))))
    (define ((world-entry guess?) world)
      (entry (written `(big-bang ,world ...)) guess? (λ () (let ([all (handlers)]) (recorded (evaluate world) all)))))
    (define (guesses world)
      (cons ((world-entry #t) world)
            (for*/list ([holder holders] #:when (<= 1 (arity holder) 2) [place (arity holder)])
              ((call-entry #t) (cons (definition-name holder) (list-set (make-list (arity holder) 1) place world))))))

    (if (and (null? big-bangs) (null? loaded))
        '()
        (append (map (call-entry #f) own-calls)
                (map (call-entry #f) (filter (λ (call) (andmap number? (cdr call))) plain-calls))
                (map (world-entry #f) own-worlds)
                (for/list ([game (reverse loaded)]) (entry "the big-bang that the file starts" #f (λ () game)))
                (map (call-entry #t) (filter-not (λ (call) (andmap number? (cdr call))) plain-calls))
                (append-map guesses (with-wrappings random-worlds))
                (append-map guesses (with-wrappings fixed-worlds))))))
