;; Plays the student's game through its own handlers, and says what each scene paints.
;;
;;   {"do": "entries"}                          [{"label", "guess", "completed"} ...]: the ways to start it
;;   {"do": "start", "entry": N, "seed": N}     a scene
;;   {"do": EVENT, "times": N}                  a scene. After an error the world is as it was.
;;   {"do": "reseed", "seed": N}                null
;;   {"do": "keep", "notes": J, "still": [...]} null. Later scenes leave out the `still` marks.
;;   {"do": "recall"}                           the notes, or null
;;
;; EVENT is "tick", "click" or a key. A scene is {"marks": "N N ...", "over": BOOLEAN}.

(require racket/list racket/string "student.rkt" 'marks 'memory 'entries)

(provide answer) ; student jsexpr -> jsexpr

;; A mark is known by its place and paint.
(define IDENTITY 5)

(define MOST-TEXTS 20000)
;; Each mark that has been met, to its part of a reply. Writing out its numbers takes longer than drawing it.
(define texts (make-hash))

(define entries #f)
(define notes 'null)
(define still (hash))
(define handlers (hasheq))
(define world #f)

(define (answer student request)
  (define (field name) (hash-ref request name))
  (case (field 'do)
    [("entries")
     (unless entries (set! entries (find-entries student (take-worlds!))))
     (map entry->jsexpr entries)]
    [("start")
     (student-reset!)
     (random-seed (field 'seed))
     (define game ((entry-start (list-ref entries (field 'entry)))))
     (set! handlers (recorded-handlers game))
     (show! (recorded-world game))]
    [("reseed") (random-seed (field 'seed)) 'null]
    [("keep")
     (set! notes (field 'notes))
     (forget-all!)
     (hash-clear! texts)
     (set! still (for/hash ([mark (field 'still)]) (values mark #t)))
     'null]
    [("recall") notes]
    [else
     (show! (for/fold ([now world]) ([_ (in-range (field 'times))] #:break (over? now))
              (obey now (field 'do))))]))

(define (handle name now . event)
  (define handler (hash-ref handlers name #f))
  (if handler (apply handler now event) now))

(define (over? now)
  (and (hash-has-key? handlers 'stop-when) (handle 'stop-when now) #t))

(define (obey now event)
  (case event
    [("tick") (handle 'on-tick now)]
    [("click")
     (define-values (x y) (scene-middle (handle 'to-draw now)))
     (handle 'on-mouse (handle 'on-mouse now x y "button-down") x y "button-up")]
    [else (handle 'on-release (handle 'on-key now event) event)]))

(define (text-of mark)
  (or (hash-ref texts mark #f)
      (let ([numbers (if (hash-ref still (take mark IDENTITY) #f) '() mark)])
        (when (> (hash-count texts) MOST-TEXTS)
          (hash-clear! texts))
        (hash-ref! texts mark (string-append* (map (λ (n) (string-append (number->string n) " ")) numbers))))))

(define (show! now)
  (define draw (hash-ref handlers 'to-draw (λ () (error 'big-bang "expects a [to-draw handler] clause"))))
  (define ended? (over? now))
  (define (describe) (string-append* (map text-of (scene->marks (draw now)))))
  (define marks
    ;; The last world may be one that only the last picture can show.
    (with-handlers ([(λ (raised) (and ended? (exn:fail? raised))) (λ (_) "")])
      (remembered (cons (hash-ref handlers 'given-draw #f) now) describe)))
  (set! world now)
  (hasheq 'marks marks 'over ended?))
