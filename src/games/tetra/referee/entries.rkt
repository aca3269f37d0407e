;; Every way in which the source suggests that the game might be started, likeliest first.
(module entries racket/base
  (require racket/list racket/match "student.rkt" (submod ".." definitions) (submod ".." parameters))

  (provide find-entries  ; student (listof recorded) -> (listof entry), given what loading recorded
           entry->jsexpr
           entry-start)

  ;; `start` gives a `recorded`, with new random choices each time. `origin` is
  ;;   "own"        if the student chose all that decides the first piece,
  ;;   "completed"  if the program makes its own first world, from arguments that may decide the piece, or
  ;;   "guess"      if a first world had to be found for it.
  (struct entry (label origin start))

  (define (entry->jsexpr entry)
    (hasheq 'label (entry-label entry)
            'guess (equal? (entry-origin entry) "guess")
            'completed (equal? (entry-origin entry) "completed")))

  ;; A function that leads to `big-bang`, and the role of each of its parameters.
  (struct holder (name roles))

  (define (written form) (parameterize ([print-reader-abbreviations #t]) (format "~s" form)))

  (define (find-entries student loaded)
    (define forms (student-forms student))
    (define definitions (filter-map parse forms))
    (define big-bangs (filter big-bang? (append-map parts forms)))
    (define starting (leading-to (remove-duplicates (map car big-bangs)) definitions))
    (define chancy (leading-to '(random shuffle random-ref random-sample) definitions))
    (define (roles-of function) (roles function forms (student-text student)))
    (define-values (starters others) (partition (λ (d) (memq (definition-name d) starting)) definitions))
    (define holders
      (let-values ([(likely rest) (partition (λ (d) (matches? #rx"(?i:main|tetris|play|start|run)" (definition-name d)))
                                             (reverse (filter definition-parameters starters)))])
        (for/list ([d (up-to 4 (append likely rest))]) (holder (definition-name d) (roles-of d)))))

    ;; The random constants that go into the first world are worked out again, as in a new run of the file.
    (define (evaluator form)
      (define drawn
        (for/list ([name (making-world form definitions)]
                   #:when (and (memq name chancy) (not (definition-parameters (named name definitions)))))
          name))
      (define renewed (remq* starting (leading-to drawn (filter-not definition-parameters definitions))))
      (λ ()
        (student-redraw! renewed)
        (student-eval student form)))

    ;; What `main` does once its game is over is no part of the game.
    (define (runner call)
      (define evaluate (evaluator call))
      (λ ()
        (take-worlds!)
        (define raised (with-handlers ([exn:fail? values]) (evaluate) #f))
        (or (the-game (take-worlds!)) (if raised (raise raised) (error 'big-bang "it was never reached")))))

    (define own-calls (append (top-level-starts forms starting) (commented-calls student holders)))
    (define made-calls
      (for*/list ([holder holders] [arguments (argument-lists (holder-roles holder))])
        (cons (holder-name holder) arguments)))
    (define (roles-in call)
      (define found (and (pair? call) (findf (λ (holder) (eq? (holder-name holder) (car call))) holders)))
      (and found (= (length (holder-roles found)) (length (cdr call))) (holder-roles found)))

    (define known-handlers (and (pair? loaded) (recorded-handlers (the-game loaded))))
    (define (handlers)
      (unless known-handlers
        (set! known-handlers
              (for/or ([call (append own-calls made-calls)])
                (with-handlers ([exn:fail? (λ (_) #f)]) (recorded-handlers ((runner call)))))))
      (or known-handlers (error 'big-bang "it was never reached")))

    ;; A piece that is chosen by the clock is the same in games that start within a second.
    (define own (if (mentions? forms '(current-seconds current-milliseconds)) "completed" "own"))
    (define (call-entry origin call)
      (define run #f)
      (entry (label-of call) origin (λ () (unless run (set! run (runner call))) (run))))
    (define (world-entry origin world)
      (define evaluate #f)
      (entry (written `(big-bang ,world ...))
             origin
             (λ ()
               (unless evaluate (set! evaluate (evaluator world)))
               (let ([all (handlers)]) (recorded (evaluate) all)))))
    (define (made-entry call)
      (call-entry (if (andmap leaves-piece? (roles-in call)) own "completed") call))
    (define (takes-world? roles) (memq 'world roles))
    (define (guesses world)
      (append (for*/list ([holder holders] [call (calls-with world holder)]) (call-entry "guess" call))
              (if (for/or ([d starters]) (passes-world-on? d)) '() (list (world-entry "guess" world)))))

    (if (and (null? big-bangs) (null? loaded))
        '()
        (remove-duplicates
         (append (for*/list ([call own-calls] [variant (list (without-debris call (roles-in call)) call)])
                   (call-entry own variant))
                 (map made-entry (filter-not (λ (call) (takes-world? (roles-in call))) made-calls))
                 (for/list ([world (own-worlds starters)]) (world-entry own world))
                 (for/list ([game (if (pair? loaded) (list (the-game loaded)) '())])
                   (entry "the big-bang that the file starts" "completed" (λ () game)))
                 (for*/list ([holder holders] [call (odd-calls holder)]) (call-entry "guess" call))
                 (append-map guesses (with-wrappings forms (random-worlds definitions others chancy starting roles-of)))
                 (append-map guesses (with-wrappings forms (fixed-worlds others chancy)))
                 (for*/list ([holder holders] [call (blind-calls holder)]) (call-entry "guess" call)))
         #:key entry-label)))

  ;; Of a menu, a game and a last screen, the game is the one that has both a clock and keys.
  (define (the-game games)
    (define (fitness game) (count (λ (name) (hash-has-key? (recorded-handlers game) name)) '(on-tick on-key)))
    (and (pair? games) (argmax fitness (reverse games))))

  (define (label-of call)
    (if (big-bang? call) (written `(big-bang ,(cadr call) ...)) (written call)))

  ;; The student's own starts

  ;; The top-level expressions that start a game: the plain call within each if it has one, and then the whole.
  (define (top-level-starts forms starting)
    (define (expressions form)
      (match form
        [(list 'module+ 'main body ...) (list `(let () ,@body))]
        [(list 'define (? symbol?) value) #:when (not (definition-parameters (parse form))) (list value)]
        [(cons head _) #:when (not (matches? #rx"^(check-|define|provide|require|module|struct|:$)" head)) (list form)]
        [_ '()]))
    (for*/list ([form forms]
                [whole (expressions form)]
                [calls (in-value (filter (λ (part) (memq (car part) starting)) (parts whole)))]
                #:when (pair? calls)
                [start (append calls (list whole))])
      start))

  ;; Calls in comments, such as `;(main WORLD0)`. A purpose statement that names the parameters is none.
  (define (commented-calls student holders)
    (define text (regexp-replace* #rx"#?;|#[|]|[|]#" (student-text student) " "))
    (define known (append '(true false empty null) (student-names student)))
    (define written-in-code (append-map parts (student-forms student)))
    (for*/list ([holder holders]
                [name (in-value (regexp-quote (symbol->string (holder-name holder))))]
                [place (regexp-match-positions* (pregexp (format "\\(~a[\\s)]" name)) text)]
                [call (in-value (with-handlers ([exn:fail? (λ (_) #f)])
                                  (parameterize ([read-decimal-as-inexact #f])
                                    (read (open-input-string (substring text (car place)))))))]
                #:when (and (list? call) (= (length (cdr call)) (length (holder-roles holder))))
                #:unless (member call written-in-code)
                #:when (andmap (λ (argument) (or (not (symbol? argument)) (memq argument known))) (cdr call)))
      call))

  (define (without-debris call roles)
    (if roles (cons (car call) (map (λ (role argument) (if (eq? role 'debris) 0 argument)) roles (cdr call))) call))

  ;; The worlds that functions give to `big-bang` whatever their arguments.
  (define (own-worlds starters)
    (for*/list ([d starters]
                [part (append-map parts (definition-body d))]
                #:when (and (big-bang? part) (not (mentions? (cadr part) (or (definition-parameters d) '())))))
      (cadr part)))

  ;; Guesses

  (define (passes-world-on? function)
    (for/or ([part (append-map parts (definition-body function))])
      (and (big-bang? part) (memq (cadr part) (or (definition-parameters function) '())))))

  (define (places-of wanted roles)
    (indexes-where roles (λ (role) (memq role wanted))))

  ;; The world goes to each parameter that takes one, or else to each unknown one in turn.
  (define (calls-with world holder)
    (define roles (holder-roles holder))
    (define worlds (places-of '(world) roles))
    (for*/list ([places (if (pair? worlds) (list worlds) (map list (places-of '(unknown) roles)))]
                [arguments (up-to 2 (argument-lists roles))])
      (cons (holder-name holder) (for/fold ([all arguments]) ([place places]) (list-set all place world)))))

  ;; An argument of which little is known may choose the shape, or may not be a number at all.
  (define (odd-calls holder)
    (define roles (holder-roles holder))
    (for*/list ([place (if (memq 'world roles) '() (places-of '(number unknown) roles))]
                [argument (if (eq? (list-ref roles place) 'number) '((random 7)) '((random 7) '() #f "player"))])
      (cons (holder-name holder) (list-set (car (argument-lists roles)) place argument))))

  ;; In case the evidence misleads.
  (define (blind-calls holder)
    (for/list ([argument '(0 1 10 '() #f "player")])
      (cons (holder-name holder) (map (λ (_) argument) (holder-roles holder)))))

  (define (random-worlds definitions others chancy starting roles-of)
    (define-values (functions constants) (partition definition-parameters others))
    (define (is-chancy? d) (memq (definition-name d) chancy))
    (define (arity function) (length (definition-parameters function)))
    (define makers (filter is-chancy? functions))
    (define (plain-calls maker)
      (define roles (roles-of maker))
      (for/list ([arguments (if (and (memq 'world roles) (> (arity maker) 1)) '() (up-to 2 (argument-lists roles)))])
        (cons (definition-name maker) arguments)))
    (define-values (simple-makers other-makers) (partition (λ (maker) (<= (arity maker) 1)) makers))
    (remove-duplicates
     (append
      (map definition-name (reverse (filter is-chancy? constants)))
      (map (λ (maker) (car (plain-calls maker))) simple-makers)
      (for*/list ([d definitions]
                  [part (append-map parts (definition-body d))]
                  #:when (or (named (car part) functions) (matches? #rx"^make-" (car part)))
                  #:when (mentions? part chancy)
                  #:unless (mentions? part (append starting (or (definition-parameters d) '()))))
        part)
      (append-map plain-calls other-makers)
      (for*/list ([argument '((random 7) 1 7 10 '())] [maker makers] #:when (= (arity maker) 1))
        (list (definition-name maker) argument))
      (for/list ([f functions] #:when (and (= (arity f) 1) (matches? #rx"(?i:init|new|spawn|rand|gen)" (definition-name f))))
        (list (definition-name f) '(random 7))))))

  (define (fixed-worlds others chancy)
    (define names (remq* chancy (map definition-name (filter-not definition-parameters others))))
    (define-values (likely rest) (partition (λ (name) (matches? #rx"(?i:init|start|world|game)" name)) names))
    (append likely (reverse rest)))

  ;; Each may be a world, or only a piece to put into a structure that looks like a world.
  (define (with-wrappings forms worlds)
    (define (holds-piece? field) (matches? #rx"(?i:piece|tetr|current|fall|active|next|shape)" field))
    (define ((filling piece) field)
      (cond [(matches? #rx"(?i:[?]|over|pause)" field) #f]
            [(matches? #rx"(?i:score|count|level|time|tick|points|speed|rate|lines)" field) 0]
            [(matches? #rx"(?i:pieces|tetras|fallen|landed|placed)" field) ''()]
            [(holds-piece? field) piece]
            [else ''()]))
    (append (up-to 60 worlds)
            (for*/list ([piece (up-to 15 worlds)]
                        [structure (structures forms)]
                        #:when (ormap holds-piece? (third structure)))
              (cons (second structure) (map (filling piece) (third structure)))))))
