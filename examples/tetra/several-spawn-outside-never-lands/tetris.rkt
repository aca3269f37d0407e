#lang htdp/asl
;; An example submission written for playmark.
;; What is wrong: a new piece may stick out through the right wall, and a
;; piece falls through the floor, so that no second one comes.

(require 2htdp/image)
(require 2htdp/universe)

; The world is a colour, a pivot, and the cells, which are posns with y downwards.
; The pivot is the middle of the piece's box, so a turn can leave a piece half
; a cell off the grid until it is turned again.
(define-struct falling (hue pivot cells))

(define SCALE 50)
(define PICTURES
  (list (list "olive" "xx" "xx") (list "teal" "xxxx") (list "maroon" "..x" "xxx")
        (list "slateblue" "x.." "xxx") (list "magenta" ".x." "xxx")
        (list "sienna" "xx." ".xx") (list "tomato" ".xx" "xx.")))

; the cells marked in these rows, the first of which starts at (x, y)
(define (read-rows rows x y)
  (if (empty? rows)
      empty
      (append (read-row (explode (first rows)) x y) (read-rows (rest rows) x (add1 y)))))
(define (read-row marks x y)
  (cond [(empty? marks) empty]
        [(string=? (first marks) "x") (cons (make-posn x y) (read-row (rest marks) (add1 x) y))]
        [else (read-row (rest marks) (add1 x) y)]))

; a random piece whose top row is at y
(define (fresh y)
  (local [(define pic (list-ref PICTURES (random 7)))
          (define w (string-length (second pic)))
          (define x (random 10))]
    (make-falling (first pic)
                  (make-posn (+ x (* 0.5 (- w 1))) (+ y (* 0.5 (- (length pic) 2))))
                  (read-rows (rest pic) x y))))

; applies f to the pivot and to every cell
(define (warp f w) (make-falling (falling-hue w) (f (falling-pivot w)) (map f (falling-cells w))))

(define (nudge w dx dy)
  (local [(define (f p) (make-posn (+ (posn-x p) dx) (+ (posn-y p) dy)))]
    (warp f w)))

(define (quarter w)
  (local [(define c (falling-pivot w))
          (define (f p) (make-posn (+ (posn-x c) (- (posn-y p) (posn-y c)))
                                   (- (posn-y c) (- (posn-x p) (posn-x c)))))]
    (warp f w)))

(define (off-side? p) (not (<= 0 (posn-x p) 9)))
(define (sunk? p) (> (posn-y p) 19))

(define (press w k)
  (local [(define moved (cond [(key=? k "left") (nudge w -1 0)]
                              [(key=? k "right") (nudge w 1 0)]
                              [(key=? k "a") (quarter w)]
                              [(key=? k "s") (quarter (quarter (quarter w)))]
                              [else w]))]
    (if (or (ormap off-side? (falling-cells moved)) (ormap sunk? (falling-cells moved))) w moved)))

(define (tock w)
  (nudge w 0 1))

(define (paint w)
  (local [(define (put p img)
            (place-image (square SCALE "solid" (falling-hue w))
                         (+ (* SCALE (posn-x p)) 25) (+ (* SCALE (posn-y p)) 25) img))]
    (foldl put (rectangle 500 1000 "outline" "gray") (falling-cells w))))

(big-bang (fresh 0) [on-tick tock 1/4] [on-key press] [on-draw paint])
