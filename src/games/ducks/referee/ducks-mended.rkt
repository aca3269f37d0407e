#lang racket/base
;; Right functions on lists of the student's own blocks, so that `step-game` and `game-scene` can be
;; judged apart from the functions that they call.

(require (only-in 2htdp/image place-image/align square) racket/list "ducks-data.rkt")

(provide right-remove-blocks        ; layout -> (list posn -> list)
         right-add-blocks-to-scene  ; layout -> (list image -> image)
         right-drop-blocks)         ; layout -> (list -> list)

(define SIDE 30)
(define GROUND 600)

(define ((right-remove-blocks layout) blocks point)
  (define (touches? block)
    (for/and ([edge (take (read-block layout block) 2)] [at (parts point)])
      (<= edge at (+ edge SIDE))))
  (filter-not touches? blocks))

(define ((right-add-blocks-to-scene layout) blocks scene)
  (for/fold ([scene scene]) ([block blocks])
    (define-values (x y colour) (apply values (read-block layout block)))
    (place-image/align (square SIDE "solid" colour) x y "left" "top" scene)))

(define ((right-drop-blocks layout) blocks)
  (define places (for/list ([block blocks]) (read-block layout block)))
  (for/list ([block blocks] [place places])
    (define-values (x y colour) (apply values place))
    (define (holds-up? other)
      (and (< y (second other)) (<= (second other) (+ y SIDE)) (<= (abs (- (first other) x)) SIDE)))
    (if (or (>= (+ y SIDE) GROUND) (ormap holds-up? places)) block (make-block layout x (add1 y) colour))))
