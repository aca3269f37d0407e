;; What was drawn for each world, since the referee plays many games again from their start.
(module memory racket/base
  (require (only-in racket/class object?) racket/fixnum racket/vector "student.rkt")

  (provide remembered    ; any (-> any) -> any: the thunk's result, or the one that it had for a like value
           forget-all!)  ; -> void

  (define MOST-KEPT 4000)
  ;; A value with more parts than this is not remembered. It may have no end.
  (define MOST-PARTS 20000)

  ;; Each digest, to a list of values with their results.
  (define kept (make-hasheq))
  (define hidden (gensym))

  (define (forget-all!) (hash-clear! kept))

  (define (remembered value thunk)
    (define key (and (student-is-pure?) (digest value)))
    (define found (and key (assoc value (hash-ref kept key '()) alike?)))
    (cond
      [found (cdr found)]
      [else
       (define before (chance))
       (define result (thunk))
       (when (>= (hash-count kept) MOST-KEPT)
         (forget-all!))
       ;; To pass over the thunk next time must change nothing.
       (when (and key (equal? before (chance)) (not (used-placeholder?)))
         (hash-update! kept key (λ (others) (cons (cons value result) others)) '()))
       result]))

  ;; any -> (or/c vector #f): the name and fields of a structure that is plain data
  (define (fields value)
    (define all
      (and (struct? value) (not (procedure? value)) (not (object? value)) (struct->vector value hidden)))
    (and all (not (vector-memq hidden all)) all))

  ;; This is stricter than `equal?`, which would paint two images to compare them.
  (define (alike? one other)
    (cond
      [(eqv? one other) #t]
      [(pair? one) (and (pair? other) (alike? (car one) (car other)) (alike? (cdr one) (cdr other)))]
      [(string? one) (equal? one other)]
      [else
       (define-values (these those) (values (fields one) (fields other)))
       (and these those
            (= (vector-length these) (vector-length those))
            (for/and ([this (in-vector these)] [that (in-vector those)]) (alike? this that)))]))

  ;; any -> (or/c fixnum #f): the same for values that are alike
  (define (digest value)
    (define room MOST-PARTS)
    (define (mix code sum) (fxand (fx+ (fx* sum 61) (fxand code #xFFFFF)) #xFFFFFFFFFFF))
    (define sum
      (let walk ([value value] [sum 1])
        (set! room (fx- room 1))
        (cond
          [(fx< room 0) sum]
          [(fixnum? value) (mix value sum)]
          [(pair? value) (walk (cdr value) (walk (car value) (mix 1 sum)))]
          [(or (string? value) (number? value)) (mix (equal-hash-code value) sum)]
          [(fields value) => (λ (all) (for/fold ([sum sum]) ([field (in-vector all)]) (walk field sum)))]
          [else (mix (eq-hash-code value) sum)])))
    (and (fx>= room 0) sum)))
