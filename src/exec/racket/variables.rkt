#lang racket/base
;; A submission's top-level variables, and the mutable data that they lead to.
;;
;; Its cases share a process, so what one case changes is put back before the next.
;; What a closure or an object holds is out of reach.

(require (only-in racket/class object?) racket/list)

(provide remember!       ; (listof (cons namespace list)) list -> void: modules with their forms, and other values
         student-reset!  ; -> void: all is again as it was remembered
         student-is-pure? ; -> boolean: whether nothing in its source can keep state or tell equal values apart
         mutates?        ; symbol -> boolean
         replace!)       ; identifier any -> (-> void): sets a module's variable, until the result is called

;; Thunks, each of which puts one thing back.
(define restorers '())
(define absent (gensym))
(define is-pure? #f)

(define (student-is-pure?) is-pure?)

(define (student-reset!)
  (for ([restore (in-list restorers)]) (restore)))

(define (remember! modules others)
  (define seen (make-hasheq))
  (define (place! get set)
    (define value (get))
    (set! restorers (cons (λ () (unless (eq? (get) value) (set value))) restorers))
    (visit! value))
  (define (visit! value)
    (unless (or (hash-ref seen value #f) (object? value) (procedure? value))
      (hash-set! seen value #t)
      (cond
        [(pair? value) (visit! (car value)) (visit! (cdr value))]
        [(mpair? value)
         (place! (λ () (mcar value)) (λ (old) (set-mcar! value old)))
         (place! (λ () (mcdr value)) (λ (old) (set-mcdr! value old)))]
        [(box? value) (place! (λ () (unbox value)) (λ (old) (set-box! value old)))]
        [(vector? value)
         (for ([index (vector-length value)])
           (place! (λ () (vector-ref value index)) (λ (old) (vector-set! value index old))))]
        [(hash? value)
         (if (immutable? value)
             (for-each visit! (hash-values value))
             (place! (λ () (hash->list value)) (λ (old) (refill! value old))))]
        [(struct? value) (for-each-field value place!)])))
  (define names (remove-duplicates (filter symbol? (flatten (map cdr modules))) eq?))
  (set! is-pure? (not (ormap (λ (name) (or (mutates? name) (regexp-match? IMPURE (symbol->string name)))) names)))
  (when (ormap mutates? names)
    (for* ([module modules] [name (remove-duplicates (filter symbol? (flatten (cdr module))) eq?)])
      (define (get) (namespace-variable-value name #f (λ () absent) (car module)))
      (place! get (λ (old) (namespace-set-variable-value! name old #f (car module)))))
    (visit! others)))

;; By convention, the name of whatever mutates has an exclamation mark.
(define (mutates? name)
  (regexp-match? #rx"!" (symbol->string name)))

;; The other ways to depend on more than a value's contents: objects, parameters, threads, ports, clocks and identity.
(define IMPURE
  (pregexp (string-append "^(send|class|make-parameter|generator|gensym|eval|sleep|read|open-|call-with-|with-input)"
                          "|thread|current-(.*seconds|date|memory)|^(eqv?\\?|(mem|ass|rem)[qv]\\*?\\??)$|hasheq|seteq")))

(define (refill! table entries)
  (hash-clear! table)
  (for ([entry entries]) (hash-set! table (car entry) (cdr entry))))

;; Calls `use` with a getter and a setter for each field that can be seen.
(define (for-each-field value use)
  (let up ([type (let-values ([(type _) (struct-info value)]) type)])
    (when type
      (define-values (_name given automatic get set _fixed parent _skipped?) (struct-type-info type))
      (for ([index (+ given automatic)])
        (use (λ () (get value index)) (λ (old) (set value index old))))
      (up parent))))

(define (replace! id value)
  (define binding (identifier-binding id))
  (define home (module->namespace (module-path-index-resolve (car binding))))
  (define (set new) (namespace-set-variable-value! (cadr binding) new #f home))
  (define old (namespace-variable-value (cadr binding) #f #f home))
  (set value)
  (λ () (set old)))
